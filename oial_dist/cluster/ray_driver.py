"""The child process of a SubprocessExecutor: Ray's driver. It passes orders to a RayExecutor, and events back."""

import logging
import os
import re
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from typing import NoReturn

import ray

from oial_dist.base.errors import OialError, RunError
from oial_dist.cluster import safeguards
from oial_dist.cluster.addresses import require_listener
from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES
from oial_dist.cluster.protocol import Fatal
from oial_dist.cluster.ray_executor import RayExecutor
from oial_dist.cluster.shipping import runtime_environment

_MISMATCH = re.compile(r"Version mismatch: The cluster was started with: Ray: (\S+) Python: (\d+\.\d+)")


def serve(connection: Connection) -> None:
    address, workers, build = connection.recv()
    sending = threading.Lock()

    def until_it_fails(work: Callable[[], NoReturn]) -> None:
        try:
            work()
        except Exception as error:
            with sending:
                connection.send([Fatal(_explained(error, address))])
                os._exit(1)  # The other threads may be stuck in Ray.

    def pass_orders(executor: RayExecutor) -> NoReturn:
        while True:
            executor.send(connection.recv())

    def drive() -> NoReturn:
        _start_ray(address, workers)
        executor = RayExecutor(build, workers, private=address is None)
        threading.Thread(target=until_it_fails, args=[partial(pass_orders, executor)]).start()
        if not address:  # Actors start meanwhile, but none is heard of, and so none plays.
            threading.Thread(target=until_it_fails, args=[safeguards.watch]).start()
            safeguards.require_token()
            safeguards.require_loopback()
        events = executor.receive(0)
        while True:
            with sending:
                connection.send(events)
            while not (events := executor.receive(0.2)):
                pass

    until_it_fails(drive)


def _start_ray(address: str | None, workers: int | None) -> None:
    init = partial(ray.init, log_to_driver=False, logging_level=logging.ERROR)
    if address:
        require_listener(address)
        init(address, runtime_env=runtime_environment())
        return
    # Even without a dashboard Ray starts its server, for usage statistics. It does without if the port is taken.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        dashboard = {"include_dashboard": False, "dashboard_port": taken.getsockname()[1]}
        init("local", num_cpus=workers, num_gpus=0, object_store_memory=OBJECT_STORE_BYTES, **dashboard)


def _explained(error: Exception, address: str | None) -> OialError:
    if isinstance(error, OialError):
        return error
    said = " ".join(str(error).split()) or type(error).__name__
    if theirs := _MISMATCH.search(said):
        remedy = f"Run `pip install 'ray[default]=={theirs[1]}'`"
        if theirs[2] != "{}.{}".format(*sys.version_info):
            remedy = f"Install oial-dist and 'ray[default]=={theirs[1]}' under Python {theirs[2]}"
        said = f"it has Ray {theirs[1]} and Python {theirs[2]}, and a driver must too. {remedy}, or use `oial submit`."
    elif address and (type(error) is ConnectionError or said.startswith("Initialization failure from server")):
        # An old Ray says no more than this of a newer cluster.
        said = (
            f"Ray {ray.__version__} could not join it. Run this on one of its nodes, with its token in RAY_AUTH_TOKEN. "
            "If `ray --version` says otherwise on its head, run `pip install 'ray[default]==THAT_VERSION'`."
        )
    return RunError(f"{f'cluster.address={address}' if address else 'the local Ray failed'}: {said[:400]}")
