"""Keeps a copy, such as a row on a board, true to its source."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

Value = TypeVar("Value")


async def mirror(read: Callable[[], Awaitable[Value]], write: Callable[[Value], Awaitable[None]]) -> None:
    """The two lie in different buckets. Reading again keeps a slow writer from undoing a ban."""
    value = await read()
    while True:
        await write(value)
        written, value = value, await read()
        if value == written:
            return
