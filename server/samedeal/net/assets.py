"""The client's files, read once and kept compressed."""

import gzip
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes | None
    etag: str

    @classmethod
    def of(cls, extension: str, body: bytes) -> "Asset":
        gzipped = None if extension == "png" else gzip.compress(body, mtime=0)
        return cls(_TYPES[extension], body, gzipped, f'W/"{sha256(body).hexdigest()[:16]}"')


def load_assets() -> dict[str, Asset]:
    """By URL path. Nothing else can be served, whatever a path holds."""
    assets = dict(_walk(files("samedeal_web"), "/static"))
    sheets = sorted((path for path in assets if path.endswith(".css")), key=_cascade_order)
    return assets | {"/static/all.css": Asset.of("css", b"".join(assets[path].body for path in sheets))}


def _cascade_order(path: str) -> tuple[int, str]:
    """Shared style sheets come first, so that a feature's rules win."""
    return ("ui", "table", "features").index(path.split("/")[2]), path


def release_of(assets: dict[str, Asset]) -> str:
    """Changes whenever any file of the client does."""
    return sha256("".join(assets[path].etag for path in sorted(assets)).encode()).hexdigest()[:12]


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, Asset]]:
    for entry in folder.iterdir():
        extension = entry.name.rpartition(".")[2]
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif extension in _TYPES:
            yield f"{path}/{entry.name}", Asset.of(extension, entry.read_bytes())
