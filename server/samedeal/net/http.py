"""Each connection begins as HTTP, on uvicorn. One that asks to upgrade is handed to `websockets` whole."""

import asyncio
import logging
import resource
from collections.abc import Callable
from typing import Any

import uvicorn
import websockets.http11
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

MAX_HEADER_BYTES = 40_000  # 32 KB of other apps' cookies, and a browser's own headers
_REQUEST_DEADLINE_S = 30
_SPARE_FILES = 32  # for Redis, the solver and the log

websockets.http11.MAX_LINE_LENGTH = MAX_HEADER_BYTES
# It warns of each malformed request, and port scanners send those all day.
logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
# A request that a stop has cancelled is no fault.
logging.getLogger("uvicorn.error").addFilter(
    lambda record: not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)
)


class HttpServer:
    def __init__(self, app: ASGIApp, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.state = ServerState()
        self.config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=_REQUEST_DEADLINE_S,
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        )
        self.file_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]

    def accept(self, upgraded: Callable[[], asyncio.Protocol]) -> asyncio.Protocol:
        return _Connection(self, upgraded)

    def close(self) -> None:
        for connection in list(self.state.connections):
            connection.shutdown()

    def abort(self) -> None:
        for connection in list(self.state.connections):
            connection.transport.abort()


class _Connection(H11Protocol):
    def __init__(self, server: HttpServer, upgraded: Callable[[], asyncio.Protocol]) -> None:
        super().__init__(server.config, server.state, {})
        self._server = server
        self._deadline: asyncio.TimerHandle | None = None

        def upgrade(**_: object) -> asyncio.Protocol:
            self._clear_deadline()
            self.flow.resume_reading()
            return upgraded()

        factory: Any = upgrade  # uvicorn asks for a class, and only calls it
        self.ws_protocol_class = factory

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_deadline()
        # A new file gets the lowest free number. At the limit itself, the loop drops sockets in silence.
        limit = self._server.file_limit
        if limit > 0 and transport.get_extra_info("socket").fileno() >= limit - min(_SPARE_FILES, limit // 8):
            self._server.warn(f"Connections are being refused: the limit of {limit} open files is reached.")
            transport.abort()

    def on_response_complete(self) -> None:
        self._set_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._clear_deadline()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        """uvicorn's own timer stops at the first byte, so it lets a request that never ends stay for good."""
        self._clear_deadline()
        self._deadline = self.loop.call_later(2 * _REQUEST_DEADLINE_S, self.transport.abort)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
