"""Signs out this node's sockets whose token has been revoked, on whichever node that was done."""

from collections.abc import Callable
from dataclasses import field

from samedeal.core.caller import Caller
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import CredentialStore, player_of
from samedeal.model.account import Account
from samedeal.settings import Settings
from samedeal.store.channels import CHANGED, Channels
from samedeal_protocol.errors import Refusal

SIGN_OUTS = "{samedeal}:sign-outs"
SignOut = Callable[[Refusal], None]


class Revocations(Service):
    credentials: CredentialStore
    channels: Channels
    settings: Settings
    announced: int = 0
    """Counts announcements, so that a hello can tell whether one came while it was checking its token."""
    _sockets: dict[str, dict[object, tuple[str, SignOut]]] = field(default_factory=dict)
    _to_check: set[str] = field(default_factory=set)

    def shuts_out(self, account: Account) -> bool:
        """On a private site, a banned player is a stranger."""
        return self.settings.invite_only and account.banned

    def watch(self, socket: object, token: str, sign_out: SignOut, checked_at: int) -> None:
        """`checked_at` is what `announced` was before the token was checked."""
        if not self._sockets:
            self.channels.listen(SIGN_OUTS, self._on_message)
        self._sockets.setdefault(player_of(token), {})[socket] = (token, sign_out)
        if checked_at != self.announced:
            self._to_check.add(player_of(token))

    async def unwatch(self, caller: Caller) -> None:
        player = caller.player
        if self._sockets.get(player, {}).pop(caller, None) and not self._sockets[player]:
            del self._sockets[player]
            if not self._sockets:
                self.channels.stop_listening(SIGN_OUTS)

    async def announce(self, player: str) -> None:
        self.announced += 1
        await self.channels.publish(SIGN_OUTS, player)
        await self._check(player)

    async def check(self) -> None:
        while self._to_check:
            player = self._to_check.pop()
            try:
                await self._check(player)
            except Exception:
                self._to_check.add(player)
                raise

    async def _check(self, player: str) -> None:
        for token, sign_out in list(self._sockets.get(player, {}).values()):
            account = await self.credentials.holder(token)
            if account is None or self.shuts_out(account):
                sign_out(Refusal.of("invite_only") if account else Refusal.of("signed_out"))
                await self.credentials.close_session(token)

    def _on_message(self, message: str) -> None:
        self.announced += 1
        # After a new subscription, anything may have been missed.
        self._to_check |= self._sockets.keys() if message == CHANGED else self._sockets.keys() & {message}
