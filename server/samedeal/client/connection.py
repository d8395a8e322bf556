"""The client's socket. It greets, reconnects, and resends whatever has not been answered."""

from __future__ import annotations

import asyncio
import itertools
import json
import random
import secrets
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, cast
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

import samedeal_protocol
from samedeal.client.following import Following, Message
from samedeal.client.requests import TAKES_A_KEY, UNSAFE_TO_RESEND, Requests
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.05, 3
_LONGEST_RATE_WAIT_MS = 5_000
_GREETING_S = 15
_PUSHES_KEPT = 10_000


@dataclass
class _Asked:
    request: Message
    frame: str
    answer: asyncio.Future[Message]
    was_sent: bool = False


class Client(Requests):
    """One player on a server. Each request of the protocol is a method, which returns its answer.

        async with Client("http://127.0.0.1:8000", name="Ada") as client:
            game = await client.play(rules={"game": "klondike"})

    An error is raised as a `Refusal`. After a lost connection the client comes back by itself, sends again
    what was not answered, and follows the same games and races. After `patience_s` of that it gives up, with
    a `ConnectionError`. Given several nodes of one site, it tries them in turn.

    Without a `token` it makes a new player, who is marked as a program for good unless `bot` is False.
    On a private site that takes an `invite`.
    """

    player: answers.Player
    """My id and name."""
    token: str | None
    """Keep it, to come back as the same player."""
    retries: Counter[str]
    """How often something was tried again, by the error's code, or as `lost` for a connection."""

    def __init__(
        self,
        url: str | Sequence[str] = "http://127.0.0.1:8000",
        *,
        name: str | None = None,
        token: str | None = None,
        invite: str | None = None,
        bot: bool = True,
        language: str | None = None,
        patience_s: float = 60,
    ) -> None:
        self.player, self.token, self.retries = {"id": "", "name": name or ""}, token, Counter()
        self._urls = deque(map(_socket_url, [url] if isinstance(url, str) else url))
        self._first_hello = {"name": name, "invite": invite, "bot": bot and token is None}
        self._language = language
        self._patience_s = patience_s
        self._ids = itertools.count(1)
        self._asked: dict[int, _Asked] = {}
        self._following = Following()
        self._pushes: deque[Message] = deque(maxlen=_PUSHES_KEPT)
        self._has_news = asyncio.Event()
        self._socket: ClientConnection | None = None
        self._running: asyncio.Task[None] | None = None
        self._failure: Exception | None = None

    async def __aenter__(self) -> Self:
        """Connects now, so that a wrong address or token fails at once."""
        self._running = asyncio.create_task(self._run(await self._open()))
        await asyncio.sleep(0)  # The task must own the socket before anything can cancel it.
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Closes the socket, and ends `pushes`."""
        self._fail(ConnectionError("The client is closed."))
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    async def ask(self, type: str, /, **fields: Any) -> Any:
        """Sends any request by its name, and returns its answer."""
        key = {"key": secrets.token_hex(16)} if type in TAKES_A_KEY else {}
        request = {**key, **fields, "type": type}
        try:
            async with asyncio.timeout(None) as patience:
                for pause_s in _pauses():
                    answer = await self._exchange(request)
                    if answer["type"] != "error":
                        break
                    if answer.get("retry_after_ms", _LONGEST_RATE_WAIT_MS) < _LONGEST_RATE_WAIT_MS:
                        pause_s = answer["retry_after_ms"] / 1000
                    elif answer["reason"] != "store_unreachable" or type in UNSAFE_TO_RESEND:
                        break
                    self.retries[answer["code"]] += 1
                    if patience.when() is None:
                        patience.reschedule(asyncio.get_running_loop().time() + self._patience_s)
                    await asyncio.sleep(pause_s)
        except TimeoutError:
            pass  # The last refusal says why.
        if answer["type"] == "error":
            raise Refusal.from_message(answer)
        return answer

    async def pushes(self) -> AsyncIterator[answers.AnyAnswer]:
        """What the server sends unasked, such as each change in a watched race, oldest first.

        Pushes are kept from the start, up to the last 10,000. After a reconnection, each followed game and
        race comes once more as it then stands.
        """
        while self._pushes or not self._failure:
            if self._pushes:
                yield cast(answers.AnyAnswer, self._pushes.popleft())
            else:
                self._has_news.clear()
                await self._has_news.wait()
        if not (self._running is None or self._running.cancelling()):
            raise self._failure

    async def _exchange(self, request: Message) -> Message:
        if self._failure:
            raise self._failure
        number = next(self._ids)
        frame = json.dumps({**request, "id": number}, ensure_ascii=False, default=str)
        if len(frame.encode()) > samedeal_protocol.MAX_FRAME_BYTES:  # The server would close the socket.
            raise Refusal.of("line_too_long", limit=samedeal_protocol.MAX_FRAME_BYTES).about("request")
        self._running = self._running or asyncio.create_task(self._run(None))
        asked = self._asked[number] = _Asked(request, frame, asyncio.get_running_loop().create_future())
        try:
            await self._send(asked)
            return await asked.answer
        finally:
            del self._asked[number]

    async def _send(self, asked: _Asked) -> None:
        if self._socket and not asked.was_sent:
            asked.was_sent = True
            with suppress(ConnectionClosed):  # The reader notices too, and reconnects.
                await self._socket.send(asked.frame)

    async def _run(self, socket: ClientConnection | None) -> None:
        try:
            while True:
                async with socket or await self._reconnect() as socket:
                    with suppress(ConnectionClosed):
                        await self._serve(socket)
                self._socket = socket = None
                self.retries["lost"] += 1
                for asked in self._asked.values():
                    if (
                        asked.was_sent
                        and asked.request["type"] in UNSAFE_TO_RESEND
                        and not asked.answer.done()
                    ):
                        asked.answer.set_exception(Refusal.of("answer_lost"))
                    asked.was_sent = asked.answer.done()
        except Exception as error:  # Whoever is waiting gets it.
            self._fail(error)

    async def _serve(self, socket: ClientConnection) -> None:
        for request in self._following.requests():  # With no id, their answers count as pushes.
            await socket.send(json.dumps(request, default=str))
        self._socket = socket
        for asked in list(self._asked.values()):
            await self._send(asked)
        async for frame in socket:
            message = json.loads(frame)
            self._following.note_message(message, self.player["id"])
            if "re" in message:
                self._on_answer(message)
            elif message.get("code") == "bad_token":
                raise Refusal.from_message(message)
            elif message.get("reason") == "store_unreachable":  # It is not following everything yet.
                return
            else:
                self._pushes.append(message)
                self._has_news.set()

    def _on_answer(self, answer: Message) -> None:
        asked = self._asked.get(answer.pop("re"))
        if answer["type"] == "player":
            self.player = answer["player"]
        if asked and not asked.answer.done():
            if answer["type"] != "error":
                self._following.note_request(asked.request)
            asked.answer.set_result(answer)

    async def _reconnect(self) -> ClientConnection:
        give_up_at, pauses = asyncio.get_running_loop().time() + self._patience_s, _pauses()
        while True:
            await asyncio.sleep(next(pauses))
            try:
                return await self._open()
            except (ConnectionError, Refusal) as error:
                if isinstance(error, Refusal) and error.code != "unavailable":
                    raise
                if asyncio.get_running_loop().time() > give_up_at:
                    raise ConnectionError(f"Gave up after {self._patience_s} s. {error}") from None
                self.retries["unavailable" if isinstance(error, Refusal) else "lost"] += 1

    async def _open(self) -> ClientConnection:
        url = self._urls[0]
        self._urls.rotate(-1)
        hello = {"type": "hello", "protocol": samedeal_protocol.VERSION, "token": self.token, "id": 0}
        hello |= {"unordered": True, "language": self._language, **self._first_hello}
        is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        socket = None
        try:
            async with asyncio.timeout(_GREETING_S):
                socket = await connect(url, proxy=None if is_local else True, max_size=None, ping_interval=5)
                await socket.send(json.dumps(hello))
                welcome = json.loads(await socket.recv())
        except (OSError, InvalidHandshake, ConnectionClosed) as error:
            if socket:
                socket.transport.abort()
            raise ConnectionError(f"Cannot reach {url}: {str(error) or 'it does not answer'}") from None
        if welcome["type"] == "error":
            await socket.close()
            raise Refusal.from_message(welcome)
        self.player, self.token, self._first_hello = welcome["player"], welcome["token"], {}
        return socket

    def _fail(self, failure: Exception) -> None:
        self._failure = self._failure or failure
        self._has_news.set()
        for asked in self._asked.values():
            if not asked.answer.done():
                asked.answer.set_exception(self._failure)


def _socket_url(typed: str) -> str:
    """From a site's address, or from that of its socket."""
    url = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
    scheme = {"http": "ws", "https": "wss"}.get(url.scheme, url.scheme)
    return f"{scheme}://{url.netloc}{url.path.rstrip('/').removesuffix('/ws')}/ws"


def _pauses() -> Iterator[float]:
    """They grow, and their jitter spreads out a crowd that a restart has let go."""
    pause_s = _FIRST_PAUSE_S
    while True:
        yield pause_s * random.uniform(0.5, 1)
        pause_s = min(_LONGEST_PAUSE_S, 2 * pause_s)
