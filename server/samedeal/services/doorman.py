"""Turns away this node's sockets whose token has been revoked, on whichever node that was done."""

from collections.abc import Callable

from samedeal.services.base import Service, Surroundings
from samedeal.store import keys
from samedeal.store.channels import CHANGED
from samedeal.store.credentials import player_of

SignOut = Callable[[], None]


class Doorman(Service):
    def __init__(self, shared: Surroundings) -> None:
        super().__init__(shared)
        self._sockets: dict[str, dict[SignOut, str]] = {}
        self._in_doubt: set[str] = set()

    def admit(self, token: str, sign_out: SignOut) -> None:
        if not self._sockets:
            self.store.channels.listen(keys.SIGN_OUTS, self._hear)
        self._sockets.setdefault(player_of(token), {})[sign_out] = token
        self._in_doubt.add(player_of(token))  # it may have been revoked since the greeting checked it

    def release(self, token: str, sign_out: SignOut) -> None:
        player = player_of(token)
        if self._sockets.get(player, {}).pop(sign_out, None) and not self._sockets[player]:
            del self._sockets[player]
            if not self._sockets:
                self.store.channels.stop_listening(keys.SIGN_OUTS)

    async def announce(self, player: str) -> None:
        await self.store.channels.publish(keys.SIGN_OUTS, player)
        await self._check(player)

    async def check(self) -> None:
        while self._in_doubt:
            player = self._in_doubt.pop()
            try:
                await self._check(player)
            except Exception:
                self._in_doubt.add(player)
                raise

    async def _check(self, player: str) -> None:
        for sign_out, token in list(self._sockets.get(player, {}).items()):
            if not await self.store.credentials.accepts(token):
                sign_out()

    def _hear(self, message: str) -> None:
        # After a new subscription, anything may have been missed.
        self._in_doubt |= self._sockets.keys() if message == CHANGED else self._sockets.keys() & {message}
