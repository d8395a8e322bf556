"""The Lua scripts in lua/."""

from hashlib import sha1
from importlib.resources import files

_SOURCES = {
    file.name.removesuffix(".lua"): file.read_bytes() for file in (files(__package__) / "lua").iterdir()
}
SHA = {name: sha1(source, usedforsecurity=False).hexdigest() for name, source in _SOURCES.items()}


def source_of(sha: str) -> bytes:
    return next(source for name, source in _SOURCES.items() if SHA[name] == sha)
