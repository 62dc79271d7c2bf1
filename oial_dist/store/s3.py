"""A store's files in an S3 bucket, or on any server that speaks its protocol."""

import copy
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pyarrow import fs

from oial_dist.errors import InputError
from oial_dist.store.files import Entry, Files

T = TypeVar("T")

_OPTIONS = ("endpoint_override", "region", "scheme")
_CREDENTIAL_SOURCES = (
    "AWS_ACCESS_KEY_ID",
    "AWS_PROFILE",
    "AWS_SHARED_CREDENTIALS_FILE",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
)
_LASTING_FAILURES = ("ACCESS_DENIED", "INVALID_ACCESS_KEY_ID", "SIGNATURE_DOES_NOT_MATCH", "NO_SUCH_BUCKET")


class S3Files(Files):
    patience = 600.0
    parallel_requests = 16

    def __init__(self, location: str, note: Callable[[str], None]) -> None:
        path, _, query = location[len("s3://") :].partition("?")
        options = dict(parse_qsl(query, keep_blank_values=True))
        # Neither message repeats the location, which may hold a secret.
        if "@" in path.partition("/")[0] or ":" in path.partition("/")[0] or "@" in "".join(options.values()):
            raise InputError(
                "store: write s3://BUCKET/PATH. Credentials go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
                "and a server's address in AWS_ENDPOINT_URL."
            )
        if not options.keys() <= set(_OPTIONS):
            raise InputError(f"store: an S3 location takes only the options {', '.join(_OPTIONS)}.")
        self._root = "/".join(filter(None, path.split("/")))
        if not self._root or path.startswith("/"):
            raise InputError(f"store={location}: name a bucket, as in s3://BUCKET/PATH.")
        self.location = f"s3://{self._root}{'?' if query else ''}{query}"
        self._server = _Server(self._root.partition("/")[0], options)
        self._note = note

    def entries(self, folder: str) -> list[Entry]:
        selector = fs.FileSelector(f"{self._root}/{folder}".rstrip("/"), allow_not_found=True)
        found = self._persist(lambda s3: s3.get_file_info(selector))
        return [Entry(info.base_name, info.size or 0, (info.mtime_ns or 0) / 1e9) for info in found]

    def read(self, path: str) -> bytes | None:
        def get(s3: fs.S3FileSystem) -> bytes | None:
            try:
                with s3.open_input_file(f"{self._root}/{path}") as file:
                    return bytes(file.read())
            except OSError as error:
                # The second form is that of a file deleted between Arrow's HEAD and its GET.
                if isinstance(error, FileNotFoundError) or "NO_SUCH_KEY" in str(error):
                    return None
                raise

        return self._persist(get)

    def write(self, path: str, content: bytes) -> None:
        def put(s3: fs.S3FileSystem) -> None:
            with s3.open_output_stream(f"{self._root}/{path}", compression=None) as file:
                file.write(content)

        self._persist(put)

    def delete(self, path: str) -> None:
        def remove(s3: fs.S3FileSystem) -> None:
            try:
                s3.delete_file(f"{self._root}/{path}")
            except FileNotFoundError:
                return

        self._persist(remove)

    def without_waiting(self) -> Files:
        twin = copy.copy(self)
        twin.patience = 0.0
        return twin

    def _persist(self, request: Callable[[fs.S3FileSystem], T]) -> T:
        """Wait out an outage of a server that has answered before. One that never has is probably a typo."""
        deadline = time.monotonic() + self.patience
        pause = 0.25
        while True:
            try:
                answer = request(self._server.connection())
            except OSError as error:
                lasting = any(code in str(error) for code in _LASTING_FAILURES)
                if lasting or not self._server.has_answered or time.monotonic() >= deadline:
                    raise
                if not self._server.is_down:
                    self._server.is_down = True
                    self._note(f"{self.location} does not answer. Trying again for {self.patience / 60:.0f} minutes.")
                time.sleep(pause)
                pause = min(2 * pause, 4.0)
            else:
                self._server.has_answered, self._server.is_down = True, False
                return answer


class _Server:
    def __init__(self, bucket: str, options: dict[str, str]) -> None:
        self.has_answered = self.is_down = False
        self._bucket, self._options = bucket, options
        self._connection: fs.S3FileSystem | None = None

    def connection(self) -> fs.S3FileSystem:
        if self._connection is None:
            self._connection = fs.S3FileSystem(
                **connection_options(self._bucket, self._options),
                connect_timeout=5,
                request_timeout=10,
                retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=1),
                allow_delayed_open=True,  # One request for a small file, not three.
            )
        return self._connection


def connection_options(bucket: str, given: dict[str, str]) -> dict[str, Any]:
    endpoint = given.get("endpoint_override") or os.getenv("AWS_ENDPOINT_URL_S3") or os.getenv("AWS_ENDPOINT_URL")
    region = given.get("region") or os.getenv("AWS_REGION") or os.getenv("AWS_DEFAULT_REGION")
    if not endpoint:
        return {"region": region or fs.resolve_s3_region(bucket)}
    scheme, _, host = endpoint.rpartition("://")
    has_credentials = any(map(os.getenv, _CREDENTIAL_SOURCES)) or Path("~/.aws/credentials").expanduser().exists()
    return {
        "endpoint_override": host.rstrip("/"),
        "scheme": scheme or given.get("scheme", "https"),
        "region": region or "us-east-1",
        # Else the client asks the cloud's metadata address for credentials that this server would not know.
        "anonymous": not has_credentials,
    }
