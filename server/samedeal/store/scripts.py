"""Every Lua script, by its file's name. Each lies beside the store that runs it."""

from hashlib import sha1
from pathlib import Path

_FILES = sorted(Path(__file__).parents[1].rglob("*.lua"))
_SOURCES = {file.stem: file.read_bytes() for file in _FILES}
assert len(_SOURCES) == len(_FILES), "two Lua scripts have the same name"
SHA = {name: sha1(source, usedforsecurity=False).hexdigest() for name, source in _SOURCES.items()}


def source_of(sha: str) -> bytes:
    return next(source for name, source in _SOURCES.items() if SHA[name] == sha)
