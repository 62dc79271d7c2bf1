"""A store's files in an S3 bucket, or on any server that speaks its protocol."""

import copy
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import botocore.session
from botocore import UNSIGNED, exceptions
from botocore.config import Config

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import without_credentials
from oial_dist.store.files import FileInfo, Files, OutageError

T = TypeVar("T")

_OPTIONS = ("endpoint_override", "region", "scheme")
_FIRST_TRIES = 3  # For a server that has never answered, which is probably a typo.
# Without the first, Amazon answers 403 for a file that does not exist.
_PERMISSIONS = "A store needs s3:ListBucket on its bucket, and s3:GetObject, s3:PutObject and s3:DeleteObject in it"
_NO_ANSWER = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError)


class S3Files(Files):
    patience = 600.0
    parallel_requests = 16

    def __init__(self, location: str, note: Callable[[str], None]) -> None:
        path, _, query = location[len("s3://") :].partition("?")
        self._bucket, _, folder = path.partition("/")
        options = dict(parse_qsl(query, keep_blank_values=True))
        # Neither message repeats the location, which may hold a secret.
        if "@" in self._bucket or ":" in self._bucket or "@" in "".join(options.values()):
            raise InputError(
                "store: write s3://BUCKET/PATH. Credentials go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
                "and a server's address in AWS_ENDPOINT_URL_S3."
            )
        if not options.keys() <= set(_OPTIONS):
            raise InputError(f"store: after a ?, an S3 location takes only the options {', '.join(_OPTIONS)}.")
        if not self._bucket:
            raise InputError(f"store={location}: name a bucket, as in s3://BUCKET/PATH.")
        self._prefix = "".join(f"{name}/" for name in folder.split("/") if name)
        self.location = self.address("").removesuffix("/") + (f"?{query}" if query else "")
        self._server = _Server(options)
        self._note = note

    def address(self, path: str) -> str:
        return f"s3://{self._bucket}/{self._prefix}{path}"

    def entries(self, folder: str) -> list[FileInfo]:
        prefix = f"{self._prefix}{folder}/" if folder else self._prefix
        query = {"Bucket": self._bucket, "Prefix": prefix, "Delimiter": "/"}
        found = []
        for page in self._retry(lambda s3: list(s3.get_paginator("list_objects_v2").paginate(**query))) or []:
            found += [FileInfo(one["Prefix"][len(prefix) : -1], 0, 0) for one in page.get("CommonPrefixes", [])]
            found += [
                FileInfo(one["Key"][len(prefix) :], one["Size"], one["LastModified"].timestamp())
                for one in page.get("Contents", [])
                if one["Key"] != prefix  # Some programs mark a folder with an empty object.
            ]
        return found

    def read(self, path: str) -> bytes | None:
        # One request, so the content is that of one moment even while another process replaces it.
        return self._retry(lambda s3: s3.get_object(Bucket=self._bucket, Key=self._prefix + path)["Body"].read())

    def write(self, path: str, content: bytes) -> None:
        """A request that timed out may land after later ones. So each names the content that it replaces."""
        place = {"Bucket": self._bucket, "Key": self._prefix + path}
        absent = condition = {"IfNoneMatch": "*"}
        while not self._retry(partial(_put_if, **place, **condition, Body=content)):
            refused, present = condition, self._retry(lambda s3: s3.head_object(**place))
            condition = {"IfMatch": present["ETag"]} if present else absent
            if condition == refused:  # It holds, so this server takes no conditions.
                self._retry(lambda s3: s3.put_object(**place, Body=content))
                return

    def delete(self, path: str) -> None:
        answer = self._retry(lambda s3: s3.delete_object(Bucket=self._bucket, Key=self._prefix + path))
        if answer and answer.get("DeleteMarker"):
            self.keeps_deleted = True

    def without_waiting(self) -> Files:
        twin = copy.copy(self)
        twin.patience = 0.0
        return twin

    def _retry(self, request: Callable[[Any], T]) -> T | None:
        """The answer, or None if there is no such object. An outage is waited out, and a refusal is not."""
        server, began, pause, tries = self._server, time.monotonic(), 0.25, 0
        while True:
            try:
                return server.ask(request)
            except OutageError as outage:
                tries += 1
                if not server.has_answered and tries == _FIRST_TRIES:
                    raise OSError(str(outage)) from outage
                if time.monotonic() - began >= self.patience:
                    raise
                if server.has_answered and not server.is_down:
                    server.is_down = True
                    self._note(f"{self.location}: {outage}. Trying again for {self.patience / 60:.0f} minutes.")
            time.sleep(pause)
            pause = min(2 * pause, 4.0)


def _put_if(s3: Any, **request: object) -> object:
    """None if the request's condition is refused."""
    try:
        return s3.put_object(**request)
    except exceptions.ClientError as refusal:
        if refusal.response.get("Error", {}).get("Code") not in ("PreconditionFailed", "NotImplemented"):
            raise
        return None


class _Server:
    def __init__(self, options: dict[str, str]) -> None:
        self.has_answered = self.is_down = False
        self._options = options
        self._client: Any = None
        self._connecting = threading.Lock()

    def ask(self, request: Callable[[Any], T]) -> T | None:
        answer = None
        try:
            with self._connecting:
                self._client = self._client or _connect(self._options)
            answer = request(self._client)
        except exceptions.ClientError as refusal:
            self.has_answered = True
            status, error = refusal.response["ResponseMetadata"]["HTTPStatusCode"], refusal.response.get("Error", {})
            code = error.get("Code") or status
            told = f"{_one_line(error.get('Message') or 'The server refused')} ({code})"
            if code == "NoSuchBucket":
                raise FileNotFoundError("the bucket does not exist") from refusal
            if status in (408, 429, 500) or status > 501 or code in ("RequestTimeout", "ConditionalRequestConflict"):
                raise OutageError(told) from refusal
            if status == 403 and self._client.meta.config.signature_version is UNSIGNED:
                told += ", and no credentials were found"
            elif code in ("AccessDenied", "403"):
                told += f". {_PERMISSIONS}"
            if code not in ("NoSuchKey", "404"):  # The answer to a HEAD has no code but its status.
                raise OSError(told) from refusal
        except Exception as failure:  # Sources of credentials fail with errors of every class.
            raise (OutageError if isinstance(failure, _NO_ANSWER) else OSError)(_one_line(failure)) from failure
        self.has_answered, self.is_down = True, False
        return answer


def _connect(options: dict[str, str]) -> Any:
    endpoint = options.get("endpoint_override") or os.getenv("AWS_ENDPOINT_URL_S3") or os.getenv("AWS_ENDPOINT_URL")
    if endpoint and "://" not in endpoint:
        endpoint = f"{options.get('scheme', 'https')}://{endpoint}"
    session = botocore.session.get_session()
    if region := options.get("region") or os.getenv("AWS_REGION"):
        session.set_config_variable("region", region)
    config = Config(
        signature_version=None if session.get_credentials() else UNSIGNED,
        proxies={} if urlsplit(endpoint or "").hostname in ("localhost", "127.0.0.1", "::1") else None,
        connect_timeout=5,
        read_timeout=10,
        retries={"total_max_attempts": 1},
        max_pool_connections=2 * S3Files.parallel_requests,
        # Our files carry their own checksums, and many servers other than Amazon's refuse the client's.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    return session.create_client("s3", endpoint_url=endpoint or None, config=config)


def _one_line(message: object) -> str:
    return without_credentials(" ".join(str(message).split()))[:300].rstrip(".")
