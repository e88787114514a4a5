"""Arithmetic on whole rows of the network, written as vectors for LLVM. Numba would take them a number at a time."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from engine.games.learning.network import WIDTH

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
_SIZE = 16
_VECTOR, _INDEX, _FAST = ir.VectorType(ir.FloatType(), _SIZE), ir.IntType(32), ("contract",)
_ZERO = _VECTOR([0.0] * _SIZE)


def _parts(builder: Any, array: Any, row: Any = None) -> list[Any]:
    """Pointers to the vectors that make up a row."""
    first = builder.bitcast(array.data, _VECTOR.as_pointer())
    if row is not None:
        first = builder.gep(first, [builder.mul(row, row.type(WIDTH // _SIZE))])
    return [builder.gep(first, [_INDEX(part)]) for part in range(WIDTH // _SIZE)]


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, _ZERO, ir.VectorType(_INDEX, _SIZE)(places))


def _spread(builder: Any, number: Any) -> Any:
    return _shuffled(builder, builder.insert_element(_ZERO, number, _INDEX(0)), [0] * _SIZE)


def _arguments(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value) if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


@intrinsic
def mix(_: Any, out: Any, kept: Any, rows: Any, amounts: Any, pairs: Any) -> Any:
    """`out = kept * out + amounts @ rows`, over the first `2 * pairs` rows. Two sums at once are quicker."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, kept, rows, amounts, pairs = _arguments(context, builder, signature, values)
        start = [builder.fmul(builder.load(part, align=4), _spread(builder, kept)) for part in _parts(builder, out)]
        sums = [[cgutils.alloca_once_value(builder, v) for v in half] for half in (start, [_ZERO] * len(start))]
        stride = builder.extract_value(amounts.strides, 0)
        with cgutils.for_range(builder, pairs) as loop:
            for odd, half in enumerate(sums):
                row = builder.add(builder.add(loop.index, loop.index), pairs.type(odd))
                amount = builder.load(cgutils.pointer_add(builder, amounts.data, builder.mul(row, stride)))
                for total, part in zip(half, _parts(builder, rows, row), strict=True):
                    term = builder.fmul(builder.load(part, align=4), _spread(builder, amount), flags=_FAST)
                    builder.store(builder.fadd(builder.load(total), term, flags=_FAST), total)
        for part, even, odd in zip(_parts(builder, out), *sums, strict=True):
            builder.store(builder.fadd(builder.load(even), builder.load(odd)), part, align=4)

    return types.void(out, types.float32, rows, amounts, types.intp), code


@intrinsic
def dot(_: Any, left: Any, right: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total = _ZERO
        for a, b in zip(
            *(_parts(builder, row) for row in _arguments(context, builder, signature, values)), strict=True
        ):
            term = builder.fmul(builder.load(a, align=4), builder.load(b, align=4), flags=_FAST)
            total = builder.fadd(total, term, flags=_FAST)
        for step in (8, 4, 2, 1):
            total = builder.fadd(total, _shuffled(builder, total, [at ^ step for at in range(_SIZE)]))
        return builder.extract_element(total, _INDEX(0))

    return types.float32(left, right), code


@intrinsic
def gate(_: Any, out: Any, by: Any) -> Any:
    """Set `out` to 0 wherever `by` is not above 0."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for a, b in zip(
            *(_parts(builder, row) for row in _arguments(context, builder, signature, values)), strict=True
        ):
            is_open = builder.fcmp_ordered(">", builder.load(b, align=4), _ZERO)
            builder.store(builder.select(is_open, builder.load(a, align=4), _ZERO), a, align=4)

    return types.void(out, by), code
