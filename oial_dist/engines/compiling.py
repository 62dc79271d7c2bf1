"""Numba's compiler, with a disk cache that cannot go stale or be mixed up."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np

from oial_dist.base.errors import InputError
from oial_dist.engines.machine import compiled_name

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernels are built of machine instructions and wrapping arithmetic, which plain Python cannot run.
if numba.config.DISABLE_JIT:
    raise InputError(
        "NUMBA_DISABLE_JIT is set, and this needs Numba's compiler. Unset it, or run with engine=reference."
    )

# Once it has had so large a block back, glibc keeps freed memory. Fresh pages for each call cost kernels up to half.
np.empty(2**25 - 2**13, np.uint8)


def with_cache(compiler: Callable[..., Any], function: Callable[..., Any], specialised_for: str = "") -> Any:
    """Apply a Numba decorator so that each build, CPU and specialisation has cache files of its own.

    Numba names those files after the function, notices no change outside the function's own file, and lets two
    processes that add to one index at once swap their entries.
    """
    function.__qualname__ += "_" + compiled_name(specialised_for)[:16]
    try:
        return compiler(cache=True)(function)
    except RuntimeError as error:
        if "no locator available" not in str(error):
            raise
        # Nowhere to write, as in a read-only container: compile in every process.
        return compiler()(function)


def _compiler(allocates: bool, is_called_by_python: bool) -> Callable[..., Any]:
    """Numba documents none of the first three options, and has no public way to the same ends.

    Without `_nrt=False` each slice of an array counts references, and each needless wrapper takes time to compile.
    """
    unlisted = {"_nrt": allocates, "no_cpython_wrapper": not is_called_by_python, "no_cfunc_wrapper": True}
    return partial(numba.njit, **unlisted, nogil=is_called_by_python, error_model="numpy")


def kernel(function: Function, allocates: bool = True) -> Function:
    """A compiled function that Python calls, always with the same types."""
    return cast(Function, with_cache(_compiler(allocates, is_called_by_python=True), function))


def bare_kernel(function: Function) -> Function:
    """One that allocates nothing, and so can slice arrays in a loop without counting references."""
    return kernel(function, allocates=False)


def helper(function: Function, inline: bool = True) -> Function:
    """A compiled function that only kernels call. It allocates nothing, so it need not count references."""
    return cast(Function, _compiler(allocates=False, is_called_by_python=False)(function, forceinline=inline))


def large_helper(function: Function) -> Function:
    """A helper that would take too long to compile into each place that calls it."""
    return helper(function, inline=False)
