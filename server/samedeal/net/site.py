"""The page at each of its links, its files, and invites as QR codes."""

import html
import io
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from http import HTTPStatus
from string import Template
from urllib.parse import urlsplit

import segno
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from samedeal.core.pages import Page, Preview
from samedeal.language import ENGLISH, Language, best_language, languages
from samedeal.language.names import every_player_name
from samedeal.net import cookie
from samedeal.net.assets import Asset, load_client, script_in
from samedeal.net.origins import is_port_of
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import TRAILING_PUNCTUATION
from samedeal_protocol.notation import plain_text

_NO_SUCH_PAGE = Page("home", "", "{site}: daily solitaire and races")
_LONGEST_PATH = 200
_HOST = re.compile(r"[0-9a-z.:\[\]_-]{1,255}", re.IGNORECASE)
_MANIFEST = "/static/app.webmanifest"
_LANGUAGE_COOKIE = "samedeal-language"
VARIES_BY_LANGUAGE = "Accept-Encoding, Accept-Language, Cookie"
_NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}


class Site:
    def __init__(self, public_url: str | None, pages: Sequence[Page], name: str, language: Language) -> None:
        self._default_language = language
        self._pages = [(re.compile(page.pattern), page) for page in pages]
        self._public_url = public_url
        self._name = name
        self.root = urlsplit(public_url or "").path
        """The path that the site lives under, or nothing."""
        self._client = client = load_client()
        own = {_MANIFEST: self._manifest()}
        self.release = sha256(client.release.encode() + own[_MANIFEST].body).hexdigest()[
            :12
        ]  # files are cached for good under it
        self._files, self._built = client.files | own, client.built | own
        self._boot = self._text("boot.js")
        self._boot_hash = b64encode(sha256(self._boot.encode()).digest()).decode()
        self._render = lru_cache(maxsize=64)(self._render_page)

        self._worker = cache(self._render_worker)
        every_player_name()  # reads every catalogue, which must not hold up a first hello
        self.routes = [
            Route("/cookie", self._set_cookie),
            Route("/static/{path:path}", self._file),
            Route("/favicon.ico", self._favicon),
            Route("/service-worker.js", self._service_worker),  # it serves only the paths below its own
        ]

    def language(self, request: Request) -> Language:
        """The link's, or else the one that the player picked, the browser's, or the site's."""
        return (
            best_language(request.query_params.get("lang"))
            or best_language(request.cookies.get(_LANGUAGE_COOKIE))
            or best_language(header(request, "Accept-Language"))
            or self._default_language
        )

    def has_page(self, path: str) -> bool:
        return bool(self._page_at(path.removesuffix("/qr.svg")))

    async def page(self, request: Request) -> Response:
        """For any other path. One that is no link gets the page too, which says so."""
        path = request.scope["path"]
        invite = path.removesuffix("/qr.svg")
        known = self._page_at(invite)
        if invite != path:
            if known and known.has_qr:
                return _serve(request, _qr_code(self.base_url(request) + invite[:_LONGEST_PATH]))
            known = None
        # Some Safari versions do not count ws: as 'self'.
        sockets = f"ws://{_host(request)} wss://{_host(request)}" if "[" not in _host(request) else ""
        policy = (
            f"default-src 'self'; script-src 'self' 'sha256-{self._boot_hash}'; img-src 'self' data:; "
            f"connect-src 'self' {sockets}; object-src 'none'; base-uri 'none'; form-action 'self'; "
            "frame-ancestors 'none'"
        )
        headers = {
            "Content-Security-Policy": policy,
            "Referrer-Policy": "same-origin",
            "Vary": VARIES_BY_LANGUAGE,
            "Cache-Control": "private, no-cache",  # Some shared caches ignore Vary.
        }
        status = HTTPStatus.OK if known else HTTPStatus.NOT_FOUND
        shown = known or _NO_SUCH_PAGE
        preview = await self._preview(shown, path)
        page = self._render(shown.screen, preview, self.base_url(request), self.language(request))
        return _serve(request, page, status, headers)

    async def _preview(self, page: Page, path: str) -> Preview:
        language = self._default_language
        if page.preview and (found := re.fullmatch(page.pattern, link_in(path))):
            with suppress(Refusal):  # the page itself says what is wrong
                return await page.preview(found[1], language)
        return Preview(language.t(page.title, site=self._name), language.t(page.description, site=self._name))

    def _manifest(self) -> Asset:
        manifest = json.loads(self._client.files[_MANIFEST].body)
        manifest |= dict.fromkeys(("name", "short_name"), self._name)
        manifest |= dict.fromkeys(("id", "start_url", "scope"), f"{self.root}/")
        manifest["description"] = self._default_language.t("Solitaire where everyone plays the same deal.")
        for icon in manifest["icons"]:
            icon["src"] = self.root + icon["src"]
        return Asset.of("webmanifest", json.dumps(manifest).encode())

    def _render_page(self, screen: str, preview: Preview, base_url: str, language: Language) -> Asset:
        page = Template(self._text("index.html")).substitute(
            title=html.escape(preview.title),
            description=html.escape(preview.description),
            picture=html.escape(preview.picture),
            site_name=html.escape(self._name),
            base_url=html.escape(base_url),
            root=self.root,
            language=language.tag,
            languages=" ".join(languages()),
            needs_scripts=html.escape(
                language.t("{site} needs JavaScript to draw the cards.", site=self._name)
            ),
            release=self.release,
            screen=self._client.screens[screen],
            boot=self._boot,
            sprite=self._text("art/sprite.svg"),
        )
        return Asset.of("html", page.encode())

    def _render_worker(self, language: Language) -> Asset:
        explanation = language.t(
            "Your games are safe on the server. {site} carries on as soon as it can reach it.",
            site=self._name,
        )
        offline = Template(self._text("offline.html")).substitute(
            language=language.tag,
            heading=html.escape(language.t("No signal")),
            explanation=html.escape(explanation),
            site_name=html.escape(self._name),
            root=self.root,
        )
        worker = f"const OFFLINE_PAGE = {json.dumps(offline)};\n{self._text('service-worker.js')}"
        return Asset.of("js", worker.encode())

    async def _file(self, request: Request) -> Response:
        path, version = request.scope["path"], request.query_params.get("v")
        if not version and path in self._files and not path.endswith(".html"):
            return _serve(request, self._files[path])
        # A page of another release gets nothing, so that it reloads and never runs a mix.
        if version == self.release and path in self._built:
            for_good = {"Cache-Control": "public, max-age=31536000, immutable"}
            language = _language_in_link(request)
            asset = script_in(language, path) if path.endswith(".js") else self._built[path]
            return _serve(request, asset, headers=for_good)
        return plain(HTTPStatus.NOT_FOUND, "There is no such file in this release.")

    async def _favicon(self, request: Request) -> Response:
        return _serve(request, self._files["/static/art/icon-192.png"])

    async def _service_worker(self, request: Request) -> Response:
        return _serve(request, self._worker(_language_in_link(request)))

    def _text(self, name: str) -> str:
        return self._client.files[f"/static/{name}"].body.decode()

    def _page_at(self, path: str) -> Page | None:
        link = link_in(path)
        return next((page for pattern, page in self._pages if pattern.fullmatch(link)), None)

    async def _set_cookie(self, request: Request) -> Response:
        if cookie.HEADER not in request.headers:
            return plain(HTTPStatus.BAD_REQUEST, f"Send the token in {cookie.HEADER}.")
        secure = self.base_url(request).startswith("https:")
        name = cookie.name_for(
            header(request, "Origin") or header(request, "Referer"), header(request, "Host")
        )
        value = cookie.holding(header(request, cookie.HEADER), secure, name, self.root)
        return plain(HTTPStatus.OK, "ok", **{"Set-Cookie": value})

    def base_url(self, request: Request) -> str:
        scheme = "https" if header(request, "X-Forwarded-Proto") == "https" else "http"
        host, referer = _host(request), header(request, "Referer")
        return (
            self._public_url
            or f"{scheme}://{urlsplit(referer).netloc if is_port_of(referer, host) else host}"
        )


def link_in(path: str) -> str:
    return re.sub(TRAILING_PUNCTUATION, "", plain_text(path[:_LONGEST_PATH])).replace(" ", "").lower()


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.getlist(name))


def plain(status: HTTPStatus, text: str, **headers: str) -> Response:
    return PlainTextResponse(f"{text}\n", status, headers | _NO_SNIFFING | {"Cache-Control": "no-store"})


def _language_in_link(request: Request) -> Language:
    """A file's address alone decides what it holds, so that any cache can keep it."""
    return best_language(request.query_params.get("lang")) or ENGLISH


def _host(request: Request) -> str:
    host = header(request, "X-Forwarded-Host").partition(",")[0].strip() or header(request, "Host")
    return host if _HOST.fullmatch(host) else "localhost"


@lru_cache(maxsize=256)
def _qr_code(url: str) -> Asset:
    drawing = io.BytesIO()
    # Any mask scans. Choosing the best of the eight would take most of the time.
    segno.make(url, micro=False, mask=2).save(drawing, kind="svg", border=4, light="#fff", omitsize=True)
    return Asset.of("svg", drawing.getvalue())


def _serve(
    request: Request, asset: Asset, status: HTTPStatus = HTTPStatus.OK, headers: dict[str, str] | None = None
) -> Response:
    usual = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding", **_NO_SNIFFING}
    headers = usual | (headers or {})
    if status == HTTPStatus.OK and asset.etag.removeprefix("W/") in header(request, "If-None-Match"):
        return Response(None, HTTPStatus.NOT_MODIFIED, headers)
    headers["Content-Type"] = asset.content_type
    if asset.gzipped and "gzip" in header(request, "Accept-Encoding"):
        return Response(asset.gzipped, status, headers | {"Content-Encoding": "gzip"})
    return Response(asset.body, status, headers)
