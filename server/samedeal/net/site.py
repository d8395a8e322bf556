"""HTTP: the page at each of its links, its files, and invites as QR codes."""

import html
import io
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus
from string import Template
from urllib.parse import parse_qs, unquote

import segno
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from samedeal.core.pages import Page
from samedeal.net import cookie
from samedeal.net.assets import Asset, load_client
from samedeal_protocol.fields import TRAILING_PUNCTUATION

_NO_SUCH_PAGE = Page("home", "", "samedeal: daily solitaire and races")
_LONGEST_PATH = 200
_HOST = re.compile(r"[0-9a-z.:\[\]_-]{1,255}", re.IGNORECASE)


class Site:
    def __init__(self, public_url: str | None, pages: Sequence[Page] = ()) -> None:
        self._pages = [(re.compile(page.pattern), page) for page in pages]
        self._public_url = public_url
        self._client = client = load_client()
        self.release = client.release
        self._page = Template(self._text("index.html"))
        self._boot = self._text("boot.js")
        self._boot_hash = b64encode(sha256(self._boot.encode()).digest()).decode()
        offline_page = json.dumps(self._text("offline.html"))
        worker = f"const OFFLINE_PAGE = {offline_page};\n{self._text('service-worker.js')}"
        self._at_root = {
            "/favicon.ico": client.files["/static/art/icon-192.png"],
            "/service-worker.js": Asset.of("js", worker.encode()),  # it serves only the paths below its own
        }

    def respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return plain(
                request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD"
            )
        path, _, query = request.path.partition("?")
        path = unquote(path)
        if path == "/cookie":
            return self._set_cookie(request)
        if path.startswith("/static/"):
            return self._file(request, path, parse_qs(query).get("v"))
        if path in self._at_root:
            return _serve(request, self._at_root[path])
        invite = path.removesuffix("/qr.svg")
        if invite != path and (self._page_at(invite) or _NO_SUCH_PAGE).has_qr:
            return _serve(request, _qr_code(self._base_url(request) + invite))
        known = self._page_at(re.sub(TRAILING_PUNCTUATION, "", path[:_LONGEST_PATH]).replace(" ", ""))
        shown = known or _NO_SUCH_PAGE
        page = self._page.substitute(
            title=html.escape(shown.title),
            description=html.escape(shown.description),
            base_url=html.escape(self._base_url(request)),
            release=self.release,
            screen=self._client.screens[shown.screen],
            boot=self._boot,
            sprite=self._text("art/sprite.svg"),
        )
        # Some Safari versions do not count ws: as 'self'.
        sockets = f"ws://{_host(request)} wss://{_host(request)}" if "[" not in _host(request) else ""
        policy = (
            f"default-src 'self'; script-src 'self' 'sha256-{self._boot_hash}'; img-src 'self' data:; "
            f"connect-src 'self' {sockets}; object-src 'none'; base-uri 'none'; form-action 'self'; "
            "frame-ancestors 'none'"
        )
        headers = {"Content-Security-Policy": policy, "Referrer-Policy": "same-origin"}
        status = HTTPStatus.OK if known else HTTPStatus.NOT_FOUND
        return _serve(request, Asset.of("html", page.encode()), status, headers)

    def _file(self, request: Request, path: str, version: list[str] | None) -> Response:
        if version is None and path in self._client.files and not path.endswith(".html"):
            return _serve(request, self._client.files[path])
        # A page of another release gets nothing, so that it reloads and never runs a mix.
        if version == [self.release] and path in self._client.built:
            for_good = {"Cache-Control": "public, max-age=31536000, immutable"}
            return _serve(request, self._client.built[path], headers=for_good)
        return plain(request, HTTPStatus.NOT_FOUND, "There is no such file in this release.")

    def _text(self, name: str) -> str:
        return self._client.files[f"/static/{name}"].body.decode()

    def _page_at(self, path: str) -> Page | None:
        return next((page for pattern, page in self._pages if pattern.fullmatch(path.lower())), None)

    def _set_cookie(self, request: Request) -> Response:
        if cookie.HEADER not in request.headers:
            return plain(request, HTTPStatus.BAD_REQUEST, f"Send the token in {cookie.HEADER}.")
        secure = self._base_url(request).startswith("https:")
        value = cookie.holding(header(request, cookie.HEADER), secure, request)
        return plain(request, HTTPStatus.OK, "ok", **{"Set-Cookie": value})

    def _base_url(self, request: Request) -> str:
        scheme = "https" if header(request, "X-Forwarded-Proto") == "https" else "http"
        return self._public_url or f"{scheme}://{_host(request)}"


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))


def plain(request: Request, status: HTTPStatus, text: str, **headers: str) -> Response:
    headers |= {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(request, status, headers, f"{text}\n".encode())


def _host(request: Request) -> str:
    host = header(request, "Host")
    return host if _HOST.fullmatch(host) else "localhost"


def _qr_code(url: str) -> Asset:
    drawing = io.BytesIO()
    segno.make(url, micro=False).save(drawing, kind="svg", border=2, light="#fff", omitsize=True)
    return Asset.of("svg", drawing.getvalue())


def _serve(
    request: Request, asset: Asset, status: HTTPStatus = HTTPStatus.OK, headers: dict[str, str] | None = None
) -> Response:
    headers = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"} | (headers or {})
    if status == HTTPStatus.OK and asset.etag.removeprefix("W/") in header(request, "If-None-Match"):
        return _response(request, HTTPStatus.NOT_MODIFIED, headers, None)
    headers["Content-Type"] = asset.content_type
    if asset.gzipped and "gzip" in header(request, "Accept-Encoding"):
        return _response(request, status, headers | {"Content-Encoding": "gzip"}, asset.gzipped)
    return _response(request, status, headers, asset.body)


def _response(request: Request, status: HTTPStatus, headers: dict[str, str], body: bytes | None) -> Response:
    headers |= {"Connection": "close", "X-Content-Type-Options": "nosniff"}
    if body is not None:
        headers["Content-Length"] = str(len(body))
    return Response(
        status.value, status.phrase, Headers(headers), b"" if request.method == "HEAD" else body or b""
    )
