"""The Ray actor. It is sent to nodes by value and imports late, so that even a node without oial-dist can say so."""

import importlib
import pickle
import socket
from typing import Any

import ray


class OialActor:
    def greet(self, worker: int, private: bool) -> dict[str, Any]:
        """Who this is, in plain values that a driver of any version can read."""
        node_id = ray.get_runtime_context().get_node_id()
        # Several nodes of a cluster may share a host name.
        node = socket.gethostname() if private else f"{socket.gethostname()}/{node_id[:8]}"
        try:
            from oial_dist import kernels
            from oial_dist.cluster.player import Player

            # Numba loads before any task is accepted, so that a small run need not wait for the last actor.
            importlib.import_module("oial_dist.kernels.compiled")
            self._player = Player(worker, node)
            return {"node_id": node_id, "node": node, "build": kernels.build_id(), "hardware": kernels.hardware()}
        except ImportError as error:
            return {"node_id": node_id, "node": node, "build": None, "error": str(error)}

    def play(self, task: bytes) -> bytes:
        # Bytes take Ray's quickest path, which spares the driver's CPU.
        return pickle.dumps(self._player.play(pickle.loads(task)))
