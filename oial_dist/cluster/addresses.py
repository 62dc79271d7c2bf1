"""The addresses of existing clusters."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

from oial_dist.errors import InputError, RunError

CONNECT_SECONDS = 10


def host_and_port(address: str) -> tuple[str, int] | None:
    """The parts of `HOST:PORT` or `SCHEME://HOST:PORT`, or None if it is neither."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname and port else None


def check_address(address: str) -> None:
    """Refuse what cannot be the address that a driver connects to."""
    scheme, separator, _ = address.partition("://")
    if scheme in ("http", "https") and separator:
        raise InputError(f"cluster.address={address}: that is a dashboard, which takes jobs from `oial submit`.")
    if address != "auto" and (not host_and_port(address) or (separator and scheme != "ray")):
        raise InputError(f"cluster.address={address}: give auto, HOST:PORT such as head:6379, or ray://HOST:PORT.")


def require_listener(address: str) -> None:
    """Fail quickly where Ray would try again for minutes."""
    if target := host_and_port(address):
        try:
            socket.create_connection(target, timeout=CONNECT_SECONDS).close()
        except OSError as error:
            raise RunError(f"cannot reach a Ray cluster at {address}: {error.strerror or error}.") from error


def environment_for(address: str) -> dict[str, str]:
    """All the environment variables for a process that joins the cluster at `address`."""
    defaults = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
    target = host_and_port(address)
    if target and _is_loopback(target[0]):
        # Otherwise Ray swaps a loopback address for this machine's public one, where nothing may be listening.
        defaults["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    return defaults | dict(os.environ)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
