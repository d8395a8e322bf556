"""Routes each HTTP request, within its sender's share: to a feature, a check of health, or the site."""

from collections.abc import Sequence
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match, Route, Router
from starlette.types import Receive, Scope, Send

from samedeal.core.core import Core
from samedeal.language import message
from samedeal.net.admission import Admission
from samedeal.net.downloads import Downloads, IsToken
from samedeal.net.limits import untrusted_proxy
from samedeal.net.origins import Asking
from samedeal.net.site import Site, header, plain
from samedeal.shares import metered
from samedeal.store import checks

_PARSING_S = 400e-6  # about what uvicorn and the kernel spend on a request
_NO_UPGRADE = message(
    "A proxy in front of this server does not pass WebSockets on. "
    "It must forward the Upgrade and Connection headers, over HTTP/1.1."
)
_NO_STORE = message(
    "The server cannot reach its store. Your games are safe, and this page goes on once it can."
)


class WebApp:
    def __init__(self, core: Core, site: Site, admission: Admission, is_token: IsToken) -> None:
        self._core = core
        self._site = site
        self._admission = admission
        self._downloads = Downloads(
            [one for feature in core.hooks.features for one in feature.downloads],
            is_token if core.settings.invite_only else None,
        )
        self._routes: Sequence[Route] = [
            Route("/livez", self._livez),
            Route("/whoami", self._whoami),
            Route("/healthz", self._healthz),
            Route("/readyz", self._readyz),
            Route("/ws", self._not_upgraded),
            Route("/ws/problem", self._socket_problem),
            *site.routes,
        ]
        self._router = Router([*self._routes, Route("/{path:path}", self._link)], redirect_slashes=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = self._below_root(scope)
        request = Request(scope)
        shares = []
        if allowance := self._core.allowances.of(self._address(request)):
            shares.append(allowance.requests)
            await allowance.requests.turn()
            allowance.requests.balance_s -= _PARSING_S
        if request.method in ("GET", "HEAD"):
            await metered(self._router(scope, receive, send), *shares)
        else:
            refusal = "Only GET and HEAD are served."
            await plain(HTTPStatus.METHOD_NOT_ALLOWED, refusal, Allow="GET, HEAD")(scope, receive, send)

    def _below_root(self, scope: Scope) -> str:
        """A proxy may or may not strip the root. Under the root /play, /play/klondike has been stripped."""
        path: str = scope["path"]
        root = self._site.root
        if not (root and f"{path}/".startswith(f"{root}/")):
            return path
        below = path.removeprefix(root) or "/"
        return path if self._is_known(scope, path) and not self._is_known(scope, below) else below

    def _is_known(self, scope: Scope, path: str) -> bool:
        asked = {**scope, "path": path}
        return (
            self._site.has_page(path)
            or bool(self._downloads.at(path))
            or any(route.matches(asked)[0] != Match.NONE for route in self._routes)
        )

    def _address(self, request: Request) -> str:
        peer = request.client.host if request.client else ""
        return self._admission.address_of(peer, request.headers.getlist("X-Forwarded-For"))

    async def _link(self, request: Request) -> Response:
        path = request.scope["path"]
        if not (path.startswith("/api/") or self._downloads.at(path)):
            return await self._site.page(request)
        allowance = self._core.allowances.of(self._address(request))
        return await self._downloads.serve(
            request, allowance, self._site.base_url(request), self._site.language(request)
        )

    async def _livez(self, request: Request) -> Response:
        return plain(HTTPStatus.OK, "ok")

    async def _whoami(self, request: Request) -> Response:
        """For `samedeal doctor`: whose address the limits count this request against."""
        peer, forwarded_for = (
            request.client.host if request.client else "",
            header(request, "X-Forwarded-For"),
        )
        seen = {
            "address": self._address(request),
            "is_forwarded": bool(forwarded_for),
            "untrusted_proxy": untrusted_proxy(peer, forwarded_for, self._core.settings),
        }
        return JSONResponse(seen, headers={"Cache-Control": "no-store"})

    async def _healthz(self, request: Request) -> Response:
        if await checks.is_reachable(self._core.redis):
            return plain(HTTPStatus.OK, "ok")
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, "Redis does not answer.")

    async def _readyz(self, request: Request) -> Response:
        problem = await self._core.health.problem()
        return plain(HTTPStatus.SERVICE_UNAVAILABLE if problem else HTTPStatus.OK, problem or "ok")

    async def _not_upgraded(self, request: Request) -> Response:
        if "Sec-WebSocket-Key" in request.headers:
            self._core.health.warn(_NO_UPGRADE)
        return plain(HTTPStatus.UPGRADE_REQUIRED, _NO_UPGRADE, Upgrade="websocket")

    async def _socket_problem(self, request: Request) -> Response:
        """For a page that loads but gets no socket. A browser does not tell it why."""
        origin = request.query_params.get("origin", "")
        asking = Asking(origin, header(request, "Host"), header(request, "X-Forwarded-Host"))
        refused = self._admission.refusal(asking, self._address(request))
        is_down = not self._core.health.redis_takes_writes or self._core.database.write_fault is not None
        problem = self._site.language(request).t(
            refused[1] if refused else _NO_STORE if is_down else _NO_UPGRADE
        )
        return JSONResponse({"problem": problem}, headers={"Cache-Control": "no-store"})
