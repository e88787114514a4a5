"""How the kernels are compiled. Numba is loaded by the first function that is compiled, not by this module."""

import hashlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel allocates nothing, so it needs no reference counts. Leaving them out halves the time to compile.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiler_missing() -> bool:
    """Numba has no wheels for some computers, and is not installed on them."""
    return find_spec("numba") is None


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    from numba import njit

    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(*sources: str, **options: Any) -> Callable[[Function], Function]:
    """For a function that Python calls. It lets other threads run, and is kept on disk where that can be done.

    Numba notices a change only in the function's own file, so the name that it is kept by covers the rest of its
    folder, and the files in `sources`, which it takes constants from.
    """

    def compiled(function: Function) -> Function:
        from numba import njit

        files = [*sorted(Path(function.__code__.co_filename).parent.glob("*.py")), *map(Path, sources)]
        function.__qualname__ += "_" + hashlib.blake2b(b"".join(map(Path.read_bytes, files)), digest_size=4).hexdigest()
        kept = afresh = njit(nogil=True, **_OPTIONS, **options)(function)
        try:
            kept = njit(nogil=True, cache=True, **_OPTIONS, **options)(function)
        except RuntimeError:  # No folder can be written to.
            return cast(Function, afresh)

        def call(*arguments: Any) -> Any:
            nonlocal kept
            try:
                return kept(*arguments)
            except OSError:  # The disk is full, or the files there are another user's.
                kept = afresh
                return afresh(*arguments)

        return cast(Function, call)

    return compiled
