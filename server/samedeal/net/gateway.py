"""The one public port: HTTP, and the sockets that it upgrades to."""

import asyncio
import logging
import socket
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from samedeal.core import allowances
from samedeal.core.caller import Caller
from samedeal.core.core import Core
from samedeal.core.routes import routes_of
from samedeal.model.lag import Line
from samedeal.net import cookie
from samedeal.net.admission import CROWDED, Admission
from samedeal.net.connection import MeteredConnection
from samedeal.net.downloads import IsToken
from samedeal.net.http import HttpServer
from samedeal.net.origins import Asking
from samedeal.net.outbox import WRITE_LIMIT_BYTES, Outbox
from samedeal.net.session import Session
from samedeal.net.site import Site
from samedeal.net.web import WebApp
from samedeal.shares import metered
from samedeal_protocol import MAX_FRAME_BYTES

_BACKLOG = 4096
_HANDSHAKE_S = 1e-3  # about what one costs, with the close
_CLOSING_S = 3

# Port scanners and browsers' spare connections fail handshakes all day; that is not the operator's concern.
_quiet = logging.getLogger("samedeal.websockets")
_quiet.setLevel(logging.WARNING)
_quiet.addFilter(lambda record: record.msg not in ("opening handshake failed", "keepalive ping failed"))


class Gateway:
    def __init__(self, core: Core, is_token: IsToken) -> None:
        features = core.hooks.features
        self._core = core
        self._settings = settings = core.settings
        self.routes = {
            request: route
            for each in features
            for one in each.handlers
            for request, route in routes_of(one).items()
        }
        self.pages = [page for feature in features for page in feature.pages]
        if settings.invite_only:  # A chat's preview is fetched by a stranger.
            self.pages = [page._replace(preview=None) for page in self.pages]
        self._site = Site(settings.public_url, self.pages, settings.site_name, settings.default_language)
        self._admission = Admission(settings)
        self.sockets = self._admission.sockets
        self._http = HttpServer(WebApp(core, self._site, self._admission, is_token), core.health.warn)

    async def listen(self, listener: socket.socket) -> Server:
        def accept(*arguments: Any, **options: Any) -> asyncio.Protocol:
            return self._http.accept(lambda: MeteredConnection(*arguments, **options))

        return await serve(
            self._run_session,
            sock=listener,
            backlog=_BACKLOG,
            create_connection=cast(type[ServerConnection], accept),
            process_request=self._admit,
            compression=None,  # it doubles the CPU for a message, and quadruples the memory for a socket
            max_size=MAX_FRAME_BYTES,
            write_limit=WRITE_LIMIT_BYTES,
            ping_timeout=60,
            close_timeout=2,
            server_header=None,
            logger=_quiet,
        )

    async def close(self, server: Server) -> None:
        """Closes every socket with 1012, which asks it to come back. No request can hold this up for long."""
        server.close(code=CloseCode.SERVICE_RESTART, reason="restarting")
        self._http.close()
        closing = asyncio.ensure_future(server.wait_closed())
        await asyncio.wait([closing, *self._http.state.tasks], timeout=_CLOSING_S)
        self._http.abort()
        for connection in server.all_connections:
            connection.transport.abort()
        for task in (*server.handler_tasks, *self._http.state.tasks):
            task.cancel()
        await asyncio.wait([closing, *self._http.state.tasks], timeout=1)
        closing.cancel()

    async def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        assert isinstance(connection, MeteredConnection)
        address, asking = self._address(connection), _asking(request)
        if allowance := self._core.allowances.of(address):
            connection.charge_to(allowances.socket_share(self._settings), allowance.requests)
            await allowance.requests.turn()
            allowance.requests.balance_s -= _HANDSHAKE_S
        if request.path.partition("?")[0] not in ("/ws", f"{self._site.root}/ws"):
            return connection.respond(HTTPStatus.NOT_FOUND, f"The socket is at {self._site.root}/ws.\n")
        if refused := self._admission.refusal(asking, address):
            status, reason = refused
            self._core.health.warn(
                f"A socket was refused. {reason}", origin=asking.origin[:100], host=asking.host[:100]
            )
            return connection.respond(status, f"{reason}\n")
        return None

    async def _run_session(self, connection: ServerConnection) -> None:
        assert isinstance(connection, MeteredConnection)
        assert connection.request
        core, address, request = self._core, self._address(connection), connection.request
        if self._admission.is_crowded(address):  # several handshakes were let in together
            await connection.close(CloseCode.TRY_AGAIN_LATER, CROWDED)
            return
        outbox = Outbox(connection, core.allowances.of(address))
        allowances.current.set(outbox.allowance)
        token = cookie.token_in(request, own_port_only=not _asking(request).is_certain(self._settings))
        connection.line = Line(core.clock.steady)
        caller = Caller(outbox, connection.line, address, self._site.release, token, _asking(request).origin)
        self.sockets[address] += 1
        core.health.sockets += 1
        measuring = asyncio.create_task(connection.measure_line())
        try:
            await metered(Session(outbox, caller, core, self.routes).run(), *connection.shares)
        finally:
            measuring.cancel()
            core.allowances.of(address)  # remembered from now, so that coming back does not refill it
            core.health.sockets -= 1
            self.sockets[address] -= 1
            if not self.sockets[address]:
                del self.sockets[address]

    def _address(self, connection: ServerConnection) -> str:
        forwarded_for = connection.request.headers.get_all("X-Forwarded-For") if connection.request else []
        peer = connection.remote_address
        return self._admission.address_of(peer[0] if peer else "", forwarded_for)


def _asking(request: Request) -> Asking:
    return Asking(
        *(",".join(request.headers.get_all(name)) for name in ("Origin", "Host", "X-Forwarded-Host"))
    )
