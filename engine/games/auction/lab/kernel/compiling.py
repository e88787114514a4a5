"""How the kernel is compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

from engine.games.auction.play import bots

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts. Leaving them out halves the time to compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

variable = cast(Callable[[int], int], np.int64)
"""Wraps a constant argument. Numba would compile the callee once more for each bare one."""


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """For the function that Python calls. It lets other threads run, and is cached on disk.

    Numba notices a change only in the function's own file, so the name that it is cached by covers the others.
    """
    folder = Path(__file__).parent
    sources = b"".join(file.read_bytes() for file in [*sorted(folder.glob("*.py")), Path(bots.__file__)])
    function.__qualname__ += "_" + hashlib.blake2b(sources, digest_size=4).hexdigest()
    return cast(Function, njit(nogil=True, cache=True, **_OPTIONS)(function))
