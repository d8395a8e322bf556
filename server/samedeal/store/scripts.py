"""The Lua scripts in lua/."""

from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import NamedTuple


class Script(NamedTuple):
    source: bytes
    sha: str


@cache
def script(name: str) -> Script:
    source = (files("samedeal.store") / "lua" / f"{name}.lua").read_bytes()
    return Script(source, sha1(source, usedforsecurity=False).hexdigest())
