"""HTTP: the page at each of its links, its files, and invites as QR codes."""

import html
import io
import re
from collections.abc import Sequence
from http import HTTPStatus
from string import Template
from urllib.parse import unquote

import segno
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from samedeal.core.pages import Page
from samedeal.net import cookie
from samedeal.net.assets import Asset, load_assets, release_of

_NO_SUCH_PAGE = Page("", "", "samedeal: daily solitaire and races")
_HOST = re.compile(r"[0-9a-z.:\[\]_-]{1,255}", re.IGNORECASE)
_AT_ROOT = {"/favicon.ico": "/static/art/icon-192.png"}


class Site:
    def __init__(self, public_url: str | None, pages: Sequence[Page] = ()) -> None:
        self._pages = [(re.compile(page.pattern), page) for page in pages]
        self._public_url = public_url
        self._assets = load_assets()
        self.release = release_of(self._assets)
        self._page = Template(self._assets.pop("/static/index.html").body.decode())
        # Without these, a browser would find each module only after fetching the one that imports it.
        self._preloads = "".join(
            f'<link rel="modulepreload" href="{path}">'
            for path in sorted(self._assets)
            if path.endswith(".js")
        )

    def respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return plain(
                request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD"
            )
        path = unquote(request.path.partition("?")[0])
        if path == "/cookie":
            return self._set_cookie(request)
        if asset := self._assets.get(_AT_ROOT.get(path, path)):
            return _serve(request, asset)
        if path.startswith("/static/"):
            return plain(request, HTTPStatus.NOT_FOUND, "There is no such file.")
        invite = path.removesuffix("/qr.svg")
        if invite != path and (self._page_at(invite) or _NO_SUCH_PAGE).has_qr:
            return _serve(request, _qr_code(self._base_url(request) + invite))
        known = self._page_at(path.replace(" ", "").removesuffix("/"))
        shown = known or _NO_SUCH_PAGE
        page = self._page.substitute(
            title=html.escape(shown.title),
            description=html.escape(shown.description),
            base_url=html.escape(self._base_url(request)),
            release=self.release,
            preloads=self._preloads,
            sprite=self._assets["/static/art/sprite.svg"].body.decode(),
        )
        return _serve(
            request, Asset.of("html", page.encode()), HTTPStatus.OK if known else HTTPStatus.NOT_FOUND
        )

    def _page_at(self, path: str) -> Page | None:
        return next((page for pattern, page in self._pages if pattern.fullmatch(path.lower())), None)

    def _set_cookie(self, request: Request) -> Response:
        if cookie.HEADER not in request.headers:
            return plain(request, HTTPStatus.BAD_REQUEST, f"Send the token in {cookie.HEADER}.")
        secure = self._base_url(request).startswith("https:")
        value = cookie.holding(header(request, cookie.HEADER), secure)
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


def _serve(request: Request, asset: Asset, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if status == HTTPStatus.OK and asset.etag.removeprefix("W/") in header(request, "If-None-Match"):
        return _response(request, HTTPStatus.NOT_MODIFIED, headers, None)
    headers["Content-Type"] = asset.content_type
    if asset.content_type.startswith("text/html"):
        # Some Safari versions do not count ws: as 'self'.
        sockets = f"ws://{_host(request)} wss://{_host(request)}" if "[" not in _host(request) else ""
        headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self' {sockets}; object-src 'none'; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        headers["Referrer-Policy"] = "same-origin"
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
