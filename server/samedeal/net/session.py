"""One socket, from hello to close. Requests are handled in order, and none can raise out of here."""

import asyncio
import time
from contextlib import suppress

import orjson
import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from samedeal import metrics
from samedeal.net import cookie
from samedeal.net.caller import SIGNED_OUT, Caller
from samedeal.net.handlers import HANDLERS
from samedeal.net.limits import TokenBucket
from samedeal.net.outbox import Outbox
from samedeal.services.play import Stale
from samedeal.services.services import Services
from samedeal.store.errors import Unavailable
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import id_in, parse_request
from samedeal_protocol.requests import Hello, Move, RaceRequest, Request

logger = structlog.get_logger()


class Session:
    __slots__ = ("_bucket", "_caller", "_connection", "_outbox", "_services")

    def __init__(self, connection: ServerConnection, services: Services, address: str, release: str) -> None:
        settings = services.settings
        self._connection = connection
        self._services = services
        self._outbox = Outbox(connection)
        self._caller = Caller(services, self._outbox, address, release, cookie.token_in(connection.request))
        self._bucket = (
            None
            if settings.no_rate_limits
            else TokenBucket(settings.messages_per_second, settings.message_burst, services.clock.now())
        )

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                if await self._greeted():
                    while True:
                        await self._handle(await self._connection.recv())
        finally:
            await self._caller.depart()

    async def _greeted(self) -> bool:
        deadline = asyncio.get_running_loop().time() + self._services.settings.hello_deadline_s
        try:
            while not self._caller.player:
                async with asyncio.timeout_at(deadline):
                    frame = await self._connection.recv()
                    await asyncio.sleep(0)  # lets the deadline strike a client that never pauses
                await self._handle(frame)
        except TimeoutError:
            await self._connection.close(CloseCode.POLICY_VIOLATION, "no hello in time")
        return bool(self._caller.player)

    async def _handle(self, frame: str | bytes) -> None:
        outbox = self._outbox
        request: Request | None = None
        stale: Stale | None = None
        began = time.perf_counter()
        outbox.hold()
        try:
            request = parse_request(frame)
            answer = await self._answer(request)
        except Refusal as refusal:
            answer = _error(refusal)
            stale = refusal if isinstance(refusal, Stale) else None
        except Exception:
            logger.exception("a request failed", request=type(request).__name__)
            answer = _error(Refusal("unavailable", "Something went wrong on the server. Try again."))

        if self._services.settings.metrics_port:
            labels = (getattr(request, "type", "unreadable"), dict(answer).get("code", "ok"))
            metrics.REQUESTS.labels(*labels).observe(time.perf_counter() - began)
        request_id = request.id if request else id_in(frame)
        if request_id is not None:
            answer["re"] = request_id
        encoded = orjson.dumps(answer)
        # Lets the rest of a batch build their answers before any system call cools the CPU's caches.
        # It also keeps a flood of cheap requests from holding the loop.
        await asyncio.sleep(0)
        if not outbox.try_send(encoded):
            await outbox.send(encoded)
        if stale:
            with suppress(Unavailable):
                await outbox.send(orjson.dumps(await self._caller.own_game(stale.game)))
        outbox.release()

    async def _answer(self, request: Request) -> answers.Message:
        handler, cost = HANDLERS[type(request)]
        if self._bucket:
            self._bucket.spend(cost, self._services.clock.now())
        if self._caller.is_signed_out:
            raise Refusal("bad_token", SIGNED_OUT)
        if not self._caller.player and not isinstance(request, Hello):
            raise Refusal("hello_first", "Say hello before anything else.")
        if type(request) is not Move and isinstance(request, RaceRequest):
            await self._caller.check_code(request.race)
        return await handler(self._caller, request)


def _error(refusal: Refusal) -> answers.Error:
    error = answers.Error(type="error", code=refusal.code, message=refusal.message)
    if refusal.retry_after_ms is not None:
        error["retry_after_ms"] = refusal.retry_after_ms
    return error
