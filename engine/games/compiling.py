"""How the kernels are compiled. Numba is loaded by the first function that is compiled, not by this module."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel allocates nothing, so it needs no reference counts. Leaving them out halves the time to compile.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_KNOWN_INSIDE = (0, 68)
"""The release of Numba whose private parts `_leaving_it_to_the_caller` is tested with."""


def compiler_missing() -> bool:
    """Numba has no wheels for some computers, and is not installed on them."""
    return find_spec("numba") is None


@cache
def _leaving_it_to_the_caller() -> dict[str, Any]:
    """Numba makes machine code of every function, each time with all that it calls. Only an entry needs any.

    Another release compiles in its own way, which gives the same kernel more slowly.
    """
    from numba import version_info

    if version_info.short != _KNOWN_INSIDE:
        return {}
    from numba.core.codegen import JITCodeLibrary
    from numba.core.compiler import Compiler

    class Unbuilt(JITCodeLibrary):  # type: ignore[misc]
        codegen: Any = SimpleNamespace(set_env=lambda *_: None)

        def _optimize_functions(self, module: Any) -> None:
            module.data_layout = self._codegen._data_layout

        def _optimize_final_module(self) -> None:
            pass

        def _finalize_final_module(self) -> None:
            self._finalized = True

    class Pipeline(Compiler):  # type: ignore[misc]
        def compile_extra(self, func: Any) -> Any:
            self.state.library = Unbuilt(self.state.targetctx.codegen(), func.__qualname__)
            return super().compile_extra(func)

    return {"pipeline_class": Pipeline}


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    from numba import njit

    return cast(Function, njit(no_cpython_wrapper=True, **_leaving_it_to_the_caller(), **_OPTIONS)(function))


def entry(*sources: str, **options: Any) -> Callable[[Function], Function]:
    """For a function that Python calls. It lets other threads run, and is kept on disk where that can be done.

    Numba notices a change only in the function's own file, so the name that it is kept by covers the rest of its
    folder, and the files in `sources`, which it takes constants or functions from.
    """

    def compiled(function: Function) -> Function:
        from numba import njit

        files = [*sorted(Path(function.__code__.co_filename).parent.glob("*.py")), *map(Path, sources)]
        function.__qualname__ += "_" + hashlib.blake2b(b"".join(map(Path.read_bytes, files)), digest_size=4).hexdigest()
        afresh = njit(nogil=True, **_OPTIONS, **options)(function)
        try:
            kept = njit(nogil=True, cache=True, **_OPTIONS, **options)(function)
        except RuntimeError:  # No folder can be written to.
            return cast(Function, afresh)

        def call(*arguments: Any) -> Any:
            nonlocal kept
            try:
                return kept(*arguments)
            except Exception:  # A damaged file can raise anything as it is unpickled.
                if kept is afresh:
                    raise
            with suppress(OSError):  # The disk is full, or the files there are another user's.
                for file in Path(kept.stats.cache_path).glob(f"*.{function.__qualname__}-*"):
                    file.unlink(missing_ok=True)
                return kept(*arguments)
            kept = afresh
            return afresh(*arguments)

        return cast(Function, call)

    return compiled
