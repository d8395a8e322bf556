"""The one public port: it sorts requests into pages and sockets, and decides which sockets get in."""

import logging
import socket
from collections import Counter
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from samedeal.core.core import Core
from samedeal.core.routes import routes_of
from samedeal.net.limits import client_address
from samedeal.net.outbox import WRITE_LIMIT_BYTES
from samedeal.net.session import Session
from samedeal.net.site import Site, header, plain
from samedeal.store import checks
from samedeal_protocol import MAX_FRAME_BYTES

_BACKLOG = 4096
_CROWDED = "Too many sockets are open from your address."

# Port scanners and browsers' spare connections fail handshakes all day; that is not the operator's concern.
_quiet = logging.getLogger("samedeal.websockets")
_quiet.setLevel(logging.WARNING)
_quiet.addFilter(lambda record: record.msg not in ("opening handshake failed", "keepalive ping failed"))


class Gateway:
    def __init__(self, core: Core) -> None:
        features = core.hooks.features
        self._core = core
        self._settings = core.settings
        self.routes = {
            request: route for each in features for request, route in routes_of(each.handlers).items()
        }
        self.pages = [page for feature in features for page in feature.pages]
        self._site = Site(self._settings.public_url, self.pages)
        self.sockets: Counter[str] = Counter()

    async def listen(self, listener: socket.socket) -> Server:
        return await serve(
            self._run_session,
            sock=listener,
            backlog=_BACKLOG,
            process_request=self._route,
            compression=None,  # it doubles the CPU for a message, and quadruples the memory for a socket
            max_size=MAX_FRAME_BYTES,
            write_limit=WRITE_LIMIT_BYTES,
            ping_timeout=60,
            close_timeout=2,
            server_header=None,
            logger=_quiet,
        )

    async def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/healthz":
            if await checks.is_reachable(self._core.database):
                return plain(request, HTTPStatus.OK, "ok")
            return plain(request, HTTPStatus.SERVICE_UNAVAILABLE, "Redis does not answer.")
        if path != "/ws":
            return self._site.respond(request)
        if not self._origin_allowed(request):
            reason = (
                "Pages of that site may not connect. See SAMEDEAL_PUBLIC_URL and SAMEDEAL_ALLOWED_ORIGINS."
            )
            return plain(request, HTTPStatus.FORBIDDEN, reason)
        if self._is_crowded(self._address(connection)):
            return plain(request, HTTPStatus.TOO_MANY_REQUESTS, _CROWDED)
        return None

    async def _run_session(self, connection: ServerConnection) -> None:
        address = self._address(connection)
        if self._is_crowded(address):  # several handshakes were let in together
            await connection.close(CloseCode.TRY_AGAIN_LATER, _CROWDED)
            return
        self.sockets[address] += 1
        try:
            await Session(connection, self._core, self.routes, address, self._site.release).run()
        finally:
            self.sockets[address] -= 1
            if not self.sockets[address]:
                del self.sockets[address]

    def _origin_allowed(self, request: Request) -> bool:
        origin, settings = header(request, "Origin").lower(), self._settings
        if not origin:  # a program, not a page
            return True
        is_own_page = origin.partition("://")[2] == header(request, "Host").lower()
        return is_own_page or origin == settings.public_url or origin in settings.allowed_origins

    def _is_crowded(self, address: str) -> bool:
        return (
            not self._settings.no_rate_limits and self.sockets[address] >= self._settings.sockets_per_address
        )

    def _address(self, connection: ServerConnection) -> str:
        forwarded_for = connection.request.headers.get_all("X-Forwarded-For") if connection.request else []
        peer = connection.remote_address
        return client_address(peer[0] if peer else "", forwarded_for, self._settings)
