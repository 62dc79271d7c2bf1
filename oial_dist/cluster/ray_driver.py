"""The child process of a SubprocessExecutor: Ray's driver. It passes orders to a RayExecutor, and events back."""

import contextlib
import logging
import os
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


def _skip_idle_services() -> None:
    """A private Ray needs no dashboard, autoscaler or log forwarder, and they take a third of its start.

    `ray.init` has no switch for them. Should Ray move or rename any of this, the services will merely start again.
    """
    with contextlib.suppress(ImportError):
        from ray._private.node import Node

        for method in ("start_api_server", "start_monitor", "start_log_monitor"):
            setattr(Node, method, lambda *_, **__: None)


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
        _skip_idle_services()
        init("local", num_cpus=workers, num_gpus=0, object_store_memory=OBJECT_STORE_BYTES, include_dashboard=False)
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
