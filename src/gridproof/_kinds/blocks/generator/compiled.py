"""Compiling a kernel, and keeping the result for the next run."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int32]
Bits = NDArray[np.uint64]


def kernel(function: F) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # There is nowhere to write the cache.
        return cast(F, numba.njit(nogil=True)(function))


def _lowest_bit(context: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 0))

    return numba.uint64(numba.uint64), emit


# The index of the lowest set bit, or 64: one machine instruction, which numba does not expose.
lowest_bit: Callable[[Any], Any] = intrinsic(_lowest_bit)
