"""The executor whose workers are actors, one a CPU, of the Ray that this process is connected to."""

import itertools
import math
import pickle
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any

import ray
import ray.cloudpickle
from ray.exceptions import ActorDiedError, RayTaskError, TaskCancelledError

from oial_dist.base.errors import RunError
from oial_dist.base.libraries import FOR_PLAYING, requirements
from oial_dist.cluster import actor
from oial_dist.cluster.protocol import (
    Abandon,
    Advisory,
    Assign,
    Dismiss,
    Event,
    Fatal,
    Joined,
    Lost,
    Order,
    Pickled,
    Want,
    drain,
)

_SURVEY_SECONDS = 2.0
# Only a Ray that the caller has joined, or a job with code of its own, is not sent ours.
_BRING_IT = "Install that there, or add oial_dist to the py_modules of Ray's runtime_env."
_STARTS_AT_ONCE = 200  # More would keep the workers that there are waiting for their tasks.


@dataclass
class _Actor:
    handle: Any
    joined: bool = False
    calls: dict[Future[Any], Any] = field(default_factory=dict)


class RayExecutor:
    """One thread may send while another receives."""

    def __init__(self, build: str, most_workers: int | None, private: bool) -> None:
        ray.cloudpickle.register_pickle_by_value(actor)
        # An actor that kept strict order would wait 30 s for a call that was cancelled before it was sent.
        as_actor = ray.remote(num_cpus=1, enable_task_events=False, allow_out_of_order_execution=True)
        self._actor_class = as_actor(actor.OialActor)
        self._build = build
        self._needs = [] if private else requirements(FOR_PLAYING)
        self._most_workers = most_workers
        self._private = private
        self._lock = threading.Lock()
        self._replies: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()
        self._actors: dict[int, _Actor] = {}
        self._worker_numbers = itertools.count()
        self._wanted = 0
        self._cpus: dict[str, float] = {}
        self._next_survey = -math.inf
        self._refused_nodes: set[str] = set()

    def send(self, orders: Sequence[Order]) -> None:
        with self._lock:
            for order in orders:
                match order:
                    case Assign(worker, task) if worker in self._actors:
                        self._watch(worker, self._actors[worker].handle.play.remote(pickle.dumps(task)))
                    case Dismiss(worker) if worker in self._actors:
                        self._dismiss(worker)
                    case Want(workers):
                        self._wanted = workers
                    case Abandon():
                        self._abandon()
            self._scale()

    def receive(self, timeout: float) -> list[Event]:
        replies = drain(self._replies, timeout)
        with self._lock:
            events = [event for reply in replies if (event := self._read(*reply))]
            self._scale()
        return events

    def close(self) -> None:
        with self._lock:
            self._wanted = 0
            for worker in list(self._actors):
                self._dismiss(worker)

    def _watch(self, worker: int, call: Any) -> None:
        # `ray.wait` would go through every call in flight each time, which is too slow for thousands of actors.
        future = call.future()
        self._actors[worker].calls[future] = call
        future.add_done_callback(lambda done: self._replies.put((worker, done)))

    def _read(self, worker: int, reply: Future[Any]) -> Event | None:
        state = self._actors.get(worker)
        if state is None:
            return None
        del state.calls[reply]
        error = reply.exception()
        if isinstance(error, TaskCancelledError):
            return None
        if error:
            self._dismiss(worker)
            return Lost(worker, _cause(error))
        if not state.joined:
            return self._admit(worker, reply.result())
        return Pickled(reply.result())

    def _admit(self, worker: int, greeting: actor.Greeting) -> Event | None:
        if greeting["build"] == self._build:
            self._actors[worker].joined = True
            return Joined(worker, greeting["node"], greeting["hardware"])
        self._dismiss(worker)
        if greeting["node_id"] in self._refused_nodes:
            return None
        self._refused_nodes.add(greeting["node_id"])
        has = f"oial-dist {greeting['build']}" if greeting["build"] else "no oial-dist of this release"
        fault = greeting.get("fault") or f"has {has}, and this run needs {self._build}. {_BRING_IT}"
        complaint = f"{greeting['node']} {fault}"
        self._survey()
        if not self._cpus:
            return Fatal(RunError(f"no node can be used: {complaint}"))
        return Advisory(f"Leaving a node out: {complaint}")

    def _scale(self) -> None:
        target = min(self._wanted, self._most_workers or self._room())
        surplus = len(self._actors) - target
        if surplus > 0:
            for worker in [worker for worker, one in self._actors.items() if not one.joined][-surplus:]:
                self._dismiss(worker)
        for _ in range(min(-surplus, _STARTS_AT_ONCE)):
            self._start_actor()

    def _room(self) -> int:
        """Half as many again as the cluster has CPUs.

        Actors that find no CPU wait for one. That is how an autoscaler sees demand, and how a new node gets work.
        """
        if time.monotonic() >= self._next_survey:
            self._survey()
        return int(1.5 * sum(self._cpus.values())) + 1

    def _survey(self) -> None:
        self._next_survey = time.monotonic() + _SURVEY_SECONDS
        self._cpus = {
            node["NodeID"]: node["Resources"]["CPU"]
            for node in ray.nodes()
            if node["Alive"] and node["Resources"].get("CPU") and node["NodeID"] not in self._refused_nodes
        }

    def _start_actor(self) -> None:
        worker = next(self._worker_numbers)
        elsewhere = {"ray.io/node-id": f"!in({','.join(self._refused_nodes)})"} if self._refused_nodes else None
        handle = self._actor_class.options(label_selector=elsewhere).remote()
        self._actors[worker] = _Actor(handle)
        self._watch(worker, handle.greet.remote(worker, self._private, self._needs))

    def _dismiss(self, worker: int) -> None:
        ray.kill(self._actors.pop(worker).handle)

    def _abandon(self) -> None:
        for state in self._actors.values():
            if state.joined:
                for call in state.calls.values():
                    ray.cancel(call, recursive=False)


def _cause(error: BaseException) -> str:
    """One line out of the page that Ray has to say."""
    if isinstance(error, RayTaskError):
        return f"{type(error.cause).__name__}: {error.cause}".splitlines()[0]
    if isinstance(error, ActorDiedError) and "its node" in str(error):
        return "its node is gone."
    if isinstance(error, ActorDiedError) and "worker process has died" in str(error):
        return "its process died. It was killed, crashed or ran out of memory."
    return f"{type(error).__name__}: {error}".splitlines()[0]
