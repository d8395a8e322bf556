"""The client's files, read once and kept compressed."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple
from urllib.parse import quote

from samedeal.language import ENGLISH, Language, languages
from samedeal.net.bundles import bundles, screen_bundles, translated

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
_COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^\s+", re.MULTILINE | re.DOTALL)


class Asset(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes | None
    etag: str

    @classmethod
    def of(cls, extension: str, body: bytes) -> "Asset":
        gzipped = None if extension == "png" else gzip.compress(body, mtime=0)
        return cls(_TYPES[extension], body, gzipped, f'W/"{sha256(body).hexdigest()[:16]}"')


class Client(NamedTuple):
    """One release of the page."""

    files: dict[str, Asset]
    """As they are written, by URL path. Nothing else can be served, whatever a path holds."""
    built: dict[str, Asset]
    """What those paths give with `?v=RELEASE`: the same files, or their bundles."""
    screens: dict[str, str]
    """The path of each screen's bundle."""
    release: str
    """Changes whenever any file of the client does."""


@cache
def load_client() -> Client:
    assets = dict(_walk(files("samedeal_web"), "/static"))
    scripts = {
        path.removeprefix("/static/"): one.body.decode()
        for path, one in assets.items()
        if path.endswith(".js")
    }
    built = {path: asset for path, asset in assets.items() if not path.endswith((".js", ".css", ".html"))}
    built |= {f"/static/{path}": Asset.of("js", code.encode()) for path, code in bundles(scripts).items()}
    built["/static/all.css"] = Asset.of("css", _style_sheet(assets).encode())
    screens = {name: f"/static/{path}" for name, path in screen_bundles(scripts).items()}
    contents = [each[path].body for each in (assets, built) for path in sorted(each)]
    contents += (languages()[tag].po for tag in sorted(languages()))
    return Client(assets, built, screens, sha256(b"".join(contents)).hexdigest()[:12])


@cache
def script_in(language: Language, path: str) -> Asset:
    english = load_client().built[path]
    return (
        english
        if language is ENGLISH
        else Asset.of("js", translated(english.body.decode(), language).encode())
    )


def _style_sheet(assets: dict[str, Asset]) -> str:
    """All as one, with their small pictures inside. Shared ones come first, so a feature's rules win."""
    sheets = [path for path in sorted(assets) if path.endswith(".css")]
    sheets.sort(key=lambda path: ("ui", "table", "features").index(path.split("/")[2]))
    return re.sub(
        r'url\("(/static/[^"]+\.svg)"\)',
        lambda found: f'url("data:image/svg+xml,{quote(assets[found[1]].body)}")',
        _COMMENT_OR_INDENT.sub("", "".join(assets[path].body.decode() for path in sheets)),
    )


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, Asset]]:
    for entry in folder.iterdir():
        extension = entry.name.rpartition(".")[2]
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif extension in _TYPES:
            yield f"{path}/{entry.name}", Asset.of(extension, entry.read_bytes())
