"""One socket, from hello to close. Requests are begun in order, and none can raise out of here."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress

import orjson
import structlog
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from samedeal import metrics
from samedeal.core.allowances import TokenBucket
from samedeal.core.caller import Caller
from samedeal.core.core import Core
from samedeal.core.games.service import Stale
from samedeal.core.routes import Routes
from samedeal.language.sentences import translate_error
from samedeal.model.view import error_view
from samedeal.net.outbox import Outbox
from samedeal.shares import metered, present_shares
from samedeal.store.errors import Unavailable
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import id_in, parse_request
from samedeal_protocol.requests import Hello, Move, PasskeyBegin, PasskeySignIn, Request, SignIn

logger = structlog.get_logger()
_MOST_ASIDE = 4
_BEFORE_HELLO = (Hello, SignIn, PasskeyBegin, PasskeySignIn)


class Session:
    __slots__ = ("_aside", "_bucket", "_caller", "_connection", "_core", "_outbox", "_routes")

    def __init__(self, outbox: Outbox, caller: Caller, core: Core, routes: Routes) -> None:
        settings = core.settings
        self._connection = outbox.connection
        self._core = core
        self._routes = routes
        self._outbox = outbox
        self._caller = caller
        self._aside: tuple[asyncio.Task[None], ...] = ()
        self._bucket = (
            None
            if settings.no_rate_limits
            else TokenBucket(settings.messages_per_second, settings.message_burst, core.clock.steady())
        )

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                if await self._greeted():
                    with suppress(Unavailable):
                        await self._core.hooks.run(lambda feature: feature.on_socket_greeted, self._caller)
                    while True:
                        await self._handle(await self._connection.recv())
        finally:
            for task in self._aside:
                task.cancel()
            self._core.hub.unfollow_all(self._outbox)
            await self._core.hooks.run(lambda feature: feature.on_socket_closed, self._caller)

    async def _greeted(self) -> bool:
        deadline = asyncio.get_running_loop().time() + self._core.settings.hello_deadline_s
        try:
            while not self._caller.player:
                async with asyncio.timeout_at(deadline):
                    frame = await self._connection.recv()
                    await asyncio.sleep(0)  # lets the deadline strike a client that never pauses
                await self._handle(frame)
        except TimeoutError:
            await self._connection.close(CloseCode.POLICY_VIOLATION, "no hello in time")
        return bool(self._caller.player)

    async def _handle(self, frame: str | bytes, is_aside: bool = False) -> None:
        outbox = self._outbox
        request: Request | None = None
        stale: Stale | None = None
        began, has_waited = time.perf_counter(), False
        if not is_aside:
            outbox.hold()
        try:
            request = parse_request(frame)
            if type(request) is not Move and not is_aside and self._put_aside(request, frame):
                await asyncio.sleep(0)  # so that it reads the game before the next request changes it
                return outbox.release()
            answer = await self._answer(request)
            has_waited = type(request) is Move  # for Redis
        except Refusal as refusal:
            answer = translate_error(error_view(refusal), self._caller.language)
            if isinstance(refusal, Unavailable) and refusal.was_refused:
                self._core.health.warn("Redis refused a command", cause=refusal.cause)
            stale = refusal if isinstance(refusal, Stale) else None
        except Exception:
            logger.exception("a request failed", request=type(request).__name__)
            answer = translate_error(error_view(Refusal.of("server_error")), self._caller.language)

        if self._core.settings.metrics_port:
            labels = (getattr(request, "type", "unreadable"), dict(answer).get("code", "ok"))
            metrics.REQUESTS.labels(*labels).observe(time.perf_counter() - began)
        request_id = request.id if request else id_in(frame)
        if request_id is not None:
            answer["re"] = request_id
        encoded = orjson.dumps(answer)
        if not has_waited:
            await asyncio.sleep(0)  # so that a flood of cheap requests cannot hold the loop
        if not outbox.try_send(encoded):
            await outbox.send(encoded)
        if is_aside:
            return None
        if stale:
            with suppress(Unavailable):
                await outbox.send(
                    orjson.dumps(await self._core.game_feeds.owners_snapshot(outbox, stale.game))
                )
        return outbox.release()

    def _put_aside(self, request: Request, frame: str | bytes) -> bool:
        if not (self._caller.takes_any_order and self._routes[type(request)].may_be_overtaken):
            return False
        self._aside = tuple(task for task in self._aside if not task.done())
        if len(self._aside) == _MOST_ASIDE:
            return False
        self._aside += (asyncio.create_task(metered(self._handle_aside(frame), *present_shares())),)
        return True

    async def _handle_aside(self, frame: str | bytes) -> None:
        with suppress(ConnectionClosed):
            await self._handle(frame, is_aside=True)

    def _answer(self, request: Request) -> Awaitable[answers.Message]:
        route, caller = self._routes[type(request)], self._caller
        if self._bucket:
            self._bucket.spend(route.cost, self._core.clock.steady())
        if caller.is_signed_out:
            raise Refusal.of("signed_out")
        if not caller.player and not isinstance(request, _BEFORE_HELLO):
            raise Refusal.of("hello_first")
        return route.handler(caller, request)
