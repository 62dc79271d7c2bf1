"""The child process in which MLflow runs: it answers pickled requests until its input ends."""

import os
import pickle
import sys
from contextlib import suppress
from typing import Any

from mlflow.exceptions import MlflowException

from oial_dist.tracking.mirror import Mirror


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever MLflow prints goes where its logs go: nowhere.
    mirrors: dict[str, Mirror] = {}
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(_answer(mirrors, *pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
    for mirror in mirrors.values():
        with suppress(Exception):
            mirror.abandon()
    os._exit(0)


def _answer(
    mirrors: dict[str, Mirror], name: str, method: str, arguments: tuple[Any, ...], environment: dict[str, str]
) -> tuple[str, Any]:
    if environment != os.environ:  # A notebook may set credentials between two runs.
        os.environ.clear()
        os.environ.update(environment)
    try:
        if method == "open":
            mirrors[name] = Mirror(*arguments)
        elif method == "close":
            mirrors.pop(name).disconnect()
        else:
            return "done", getattr(mirrors[name], method)(*arguments)
    except Exception as error:
        is_refusal = isinstance(error, MlflowException) and error.error_code == "INVALID_PARAMETER_VALUE"
        return "refused" if is_refusal and method != "open" else "failed", _root_cause(error)
    return "done", None


def _root_cause(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        if isinstance(error, MlflowException) and isinstance(deeper, ValueError | KeyError):
            break
        error = deeper
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()).rstrip(".") or type(error).__name__
