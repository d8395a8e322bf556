"""How the searches are compiled, and the bit tricks that they share."""

import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

# numba notices a change only in a function's own file, so the cache is named after all of them.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("**/solver/*.py")))
_CACHES = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("samedeal") / "solver")
_CACHE_NAME = sha256(_SOURCES).hexdigest()[:12]
if _CACHES.name != _CACHE_NAME:  # A child process inherits the whole path.
    os.environ["NUMBA_CACHE_DIR"] = str(_CACHES / _CACHE_NAME)

from numba import boolean, config, njit  # noqa: E402
from numba.extending import intrinsic  # noqa: E402

config.reload_config()  # numba may have been imported before the folder was named.

Array = Any
"""Of int64, unless it says otherwise."""
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    # Compiled code allocates nothing, so it can do without numba's reference counts, which cost more than a
    # node.
    compile_with = partial(njit, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)
    try:
        dispatcher = compile_with(cache=True)(function)
    except RuntimeError:  # numba found no folder that it can write to
        return cast(Function, compile_with(cache=False)(function))
    lock = Path(dispatcher.stats.cache_path, f"{function.__module__}.{function.__name__}.lock")
    compile_now = dispatcher.compile

    def compile_in_turn(signature: object) -> object:
        """A process that needs what another is compiling waits, and then finds it in the cache."""
        with FileLock(lock):  # A lock that was made earlier could not be used after a fork.
            return compile_now(signature)

    dispatcher.compile = compile_in_turn
    return cast(Function, dispatcher)


def zeros(*shape: int) -> Array:
    return np.zeros(shape, np.int64)


if TYPE_CHECKING:

    def count_bits(bits: int) -> int: ...
    def lowest_bit(bits: int) -> int: ...
    def highest_bit(bits: int) -> int: ...

else:

    @intrinsic
    def count_bits(_, bits):
        return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])

    @intrinsic
    def lowest_bit(_, bits):
        def build(context, builder, signature, arguments):
            return builder.cttz(arguments[0], context.get_constant(boolean, False))

        return bits(bits), build

    @intrinsic
    def highest_bit(_, bits):
        def build(context, builder, signature, arguments):
            above = builder.ctlz(arguments[0], context.get_constant(boolean, False))
            return builder.sub(context.get_constant(bits, 63), above)

        return bits(bits), build


@compiled
def mixed(number: int) -> int:
    """A well-spread, non-negative hash."""
    number *= 0x2545F4914F6CDD1D
    number = (number ^ (number >> 32 & 0xFFFFFFFF)) * 0x369DEA0F31A53F85
    return (number ^ (number >> 29 & 0x7FFFFFFFF)) & 0x7FFFFFFFFFFFFFFF


@compiled
def shuffle(items: Array, count: int, seed: int) -> None:
    for last in range(count - 1, 0, -1):
        other = mixed(seed * 64 + last) % (last + 1)
        items[last], items[other] = items[other], items[last]


@compiled
def copy_row(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@compiled
def slot_for(table: Array, key: int) -> int:
    """Where a key other than 0 is in a set, or else where it would go. The set's size is a power of two."""
    slot = mixed(key) & len(table) - 1
    while table[slot] and table[slot] != key:
        slot = slot + 1 & len(table) - 1
    return slot


@compiled
def is_new(table: Array, key: int) -> bool:
    """Adds the key to the set."""
    slot = slot_for(table, key)
    if table[slot]:
        return False
    table[slot] = key
    return True
