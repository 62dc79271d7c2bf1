"""The Ray actor. It is sent to nodes by value and imports late, so that a node that lacks anything can say so."""

import importlib
import pickle
import socket
from typing import NotRequired, TypedDict

import ray


class Greeting(TypedDict):
    """Who an actor is, in plain values that a driver of any version can read."""

    node_id: str
    node: str
    build: str | None  # None if oial-dist cannot run there, and then `fault` says why, and what mends it.
    hardware: NotRequired[dict[str, str]]
    fault: NotRequired[str]


class OialActor:
    def greet(self, worker: int, private: bool, needs: list[str]) -> "Greeting":
        node_id = ray.get_runtime_context().get_node_id()
        # Several nodes of a cluster may share a host name.
        node = socket.gethostname() if private else f"{socket.gethostname()}/{node_id[:8]}"
        known: Greeting = {"node_id": node_id, "node": node, "build": None}
        try:
            from oial_dist.base.libraries import lacking, pip_command
        except ImportError:
            return known
        if unmet := lacking(needs):
            return known | {"fault": f"lacks libraries. Run there: {pip_command(unmet)}"}
        try:
            from oial_dist.cluster.worker import Worker
            from oial_dist.engines.machine import build_id, hardware

            # Numba loads before any task is accepted, so that a small run need not wait for the last actor.
            importlib.import_module("oial_dist.engines.sliced.pipeline")
        except ImportError as error:
            mend = pip_command(["--force-reinstall", *needs])
            return known | {"fault": f"cannot load its libraries ({error}). Run there: {mend}"}
        self._worker = Worker(worker, node)
        return known | {"build": build_id(), "hardware": hardware()}

    def play(self, task: bytes) -> bytes:
        # Bytes take Ray's quickest path, which spares the driver's CPU.
        return pickle.dumps(self._worker.play(pickle.loads(task)))
