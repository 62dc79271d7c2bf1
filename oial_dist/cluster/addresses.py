"""The addresses of existing clusters."""

import ipaddress
import json
import os
import re
import socket
from urllib.parse import urlsplit

from oial_dist.base.errors import InputError, RunError
from oial_dist.cluster.shipping import JOB_CONFIG, job_config

CONNECT_SECONDS = 10
COMMAND_KEY = "oial_command"  # In the metadata of the jobs that `oial submit` sends.
AGAIN_KEY = "oial_again"

_USUAL_DASHBOARD = "http://127.0.0.1:8265"


def check_address(address: str) -> None:
    """Refuse what cannot be the address that a driver connects to."""
    _refuse_credentials(address)
    scheme, separator, _ = address.partition("://")
    if separator and scheme in ("http", "https"):
        raise InputError(f"cluster.address={address}: that is a dashboard, which takes jobs from `oial submit`.")
    if address != "auto" and (not _host_and_port(address) or (separator and scheme != "ray")):
        raise InputError(f"cluster.address={address}: give auto, HOST:PORT such as head:6379, or ray://HOST:PORT.")


def dashboard_url(address: str | None) -> str:
    """Where jobs are sent: to `address`, else where Ray's own variables point, else to this machine."""
    if address is None:
        known = (os.environ.get(name, "") for name in ("RAY_API_SERVER_ADDRESS", "RAY_ADDRESS"))
        address = next((url for url in known if url.startswith(("http://", "https://"))), _USUAL_DASHBOARD)
    _refuse_credentials(address)
    if not _host_and_port(address) or ("://" in address and not address.startswith(("http://", "https://"))):
        raise InputError(f"cluster.address={address}: jobs go to a cluster's dashboard, such as http://head:8265.")
    return (address if "://" in address else f"http://{address}").rstrip("/")


def require_listener(address: str) -> None:
    """Fail quickly where Ray would try again for minutes."""
    if target := _host_and_port(address):
        try:
            socket.create_connection(target, timeout=CONNECT_SECONDS).close()
        except OSError as error:
            raise RunError(f"cannot reach a Ray cluster at {address}: {error.strerror or error}.") from error


def environment_for(address: str) -> dict[str, str]:
    """All the environment variables for a process that joins the cluster at `address`."""
    defaults = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
    defaults["RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL"] = "minor"  # All patches of a Python read each other's pickles.
    if is_loopback(address):
        # Otherwise Ray swaps a loopback address for this machine's public one, where nothing may be listening.
        defaults["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    environment = defaults | dict(os.environ)
    job = job_config()
    if COMMAND_KEY in job.get("metadata", {}):
        # Actors need no presets. A node that shares the head's disk would unpack them anew, from under the driver.
        job["runtime_env"].pop("working_dir", None)
        environment[JOB_CONFIG] = json.dumps(job)
    return environment


def is_loopback(address: str) -> bool:
    host, _ = _host_and_port(address) or ("", 0)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _host_and_port(address: str) -> tuple[str, int] | None:
    """The parts of `HOST:PORT` or `SCHEME://HOST:PORT`, or None if it is neither."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        (parts.hostname or "").encode("idna")
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname and port and re.fullmatch(r"[!-~]+", address) else None


def _refuse_credentials(address: str) -> None:
    if "@" in address or "?" in address:
        raise InputError("cluster.address: give only a host and a port. Ray's token goes in RAY_AUTH_TOKEN.")


def sending_command() -> str | None:
    """The `oial submit` that sent this process as a job, if one did."""
    metadata: dict[str, str] = job_config().get("metadata", {})
    return metadata.get(AGAIN_KEY)
