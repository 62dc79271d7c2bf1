"""Holding a private Ray to what was asked of it. Settings that a later Ray no longer heeds would fail in silence."""

import ipaddress
import time
from collections import Counter
from contextlib import suppress
from typing import NoReturn

import psutil
import ray

from oial_dist.base.errors import RunError

_TICK_SECONDS = 0.5
_FROZEN_TICKS = 20
_SURVEY_SECONDS = 3.0
_SERVERS = ("raylet", "gcs_server")


def require_token() -> None:
    """Ask its main server a question without the token."""
    import grpc

    with grpc.insecure_channel(ray.get_runtime_context().gcs_address, [("grpc.enable_http_proxy", 0)]) as channel:
        asked = channel.unary_unary("/ray.rpc.NodeInfoGcsService/GetAllNodeInfo").future(b"", timeout=60)
        if asked.code() != grpc.StatusCode.UNAUTHENTICATED:
            raise _unsafe(f"does not ask for its token (its answer is {asked.code().name})")


def require_loopback() -> None:
    """Of Ray's own processes. Those that actors start are the user's games, and one actor stands for all."""
    family = [driver := psutil.Process()]
    for server in driver.children():
        with suppress(psutil.Error):
            family += [server, *server.children()]
    seen = set()
    for process in family:
        with suppress(psutil.Error):
            if (command := tuple(process.cmdline())) not in seen:
                seen.add(command)
                for end in (end for one in process.net_connections("tcp") for end in (one.laddr, one.raddr) if end):
                    if not ipaddress.ip_address(end.ip.removeprefix("::ffff:")).is_loopback:
                        raise _unsafe(f"does not keep to loopback ({process.name()} uses {end.ip}, port {end.port})")


def watch() -> NoReturn:
    """Raises once it is open or out of order. Nothing replaces its servers, and Ray's calls would wait for minutes."""
    servers = {name: child for child in psutil.Process().children() if (name := child.name()) in _SERVERS}
    stopped: Counter[str] = Counter()  # In ticks, which stand still while the whole job is suspended.
    next_survey = 0.0
    while True:
        time.sleep(_TICK_SECONDS)
        for name, server in servers.items():
            status: str = psutil.STATUS_ZOMBIE
            with suppress(psutil.NoSuchProcess):
                status = server.status()
            stopped[name] = stopped[name] + 1 if status == psutil.STATUS_STOPPED else 0
            if status == psutil.STATUS_ZOMBIE or stopped[name] > _FROZEN_TICKS:
                fate = "is frozen" if stopped[name] else "died"
                raise RunError(f"the local Ray has stopped. Repeat the command to go on. Its {name} {fate}.")
        if time.monotonic() > next_survey:
            require_loopback()
            next_survey = time.monotonic() + _SURVEY_SECONDS


def _unsafe(fault: str) -> RunError:
    return RunError(
        f"Ray {ray.__version__} {fault}, so it was ended. "
        "Install the Ray that oial-dist's constraints.txt names, or use cluster=inline."
    )
