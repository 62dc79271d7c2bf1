"""The child process of a SubprocessExecutor: Ray's driver. It passes orders to a RayExecutor, and events back."""

import logging
import os
import socket
import sys
import threading
from functools import partial
from multiprocessing.connection import Connection

import psutil
import ray

from oial_dist.base.errors import OialError, RunError
from oial_dist.cluster.addresses import require_listener
from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES
from oial_dist.cluster.protocol import Fatal
from oial_dist.cluster.ray_executor import RayExecutor


def _end_with(server: psutil.Process, name: str) -> None:
    """Nothing replaces a private Ray's server, and Ray's calls would wait for it for minutes."""
    server.wait()
    print(f"its {name} died.", file=sys.stderr, flush=True)
    os._exit(1)


def _start_ray(address: str | None, workers: int | None) -> None:
    init = partial(ray.init, log_to_driver=False, logging_level=logging.ERROR)
    if address:
        require_listener(address)
        init(address)
    else:
        # Even without a dashboard Ray starts its server, for usage statistics. It does without if the port is taken.
        with socket.create_server(("127.0.0.1", 0)) as taken:
            dashboard = {"include_dashboard": False, "dashboard_port": taken.getsockname()[1]}
            init("local", num_cpus=workers, num_gpus=0, object_store_memory=OBJECT_STORE_BYTES, **dashboard)
        for child in psutil.Process().children():
            if (name := child.name()) in ("raylet", "gcs_server"):
                threading.Thread(target=_end_with, args=(child, name), daemon=True).start()


def _pass_orders(connection: Connection, executor: RayExecutor, failures: list[Exception]) -> None:
    try:
        while True:
            executor.send(connection.recv())
    except Exception as error:
        failures.append(error)


def serve(connection: Connection) -> None:
    address, workers, build = connection.recv()
    try:
        _start_ray(address, workers)
        executor = RayExecutor(build, workers, private=address is None)
        connection.send([])
        failures: list[Exception] = []
        threading.Thread(target=_pass_orders, args=(connection, executor, failures), daemon=True).start()
        while not failures:
            if events := executor.receive(0.2):
                connection.send(events)
        raise failures[0]
    except OialError as error:
        connection.send([Fatal(error)])
    except Exception as error:
        where = f"cluster.address={address}" if address else "the local Ray failed"
        connection.send([Fatal(RunError(f"{where}: {' '.join(str(error).split())[:400] or type(error).__name__}"))])
