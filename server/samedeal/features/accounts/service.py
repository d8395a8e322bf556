"""Guests: made at their first hello, known by a token, and brought to another device by a code."""

from contextlib import suppress
from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.features.accounts.credentials import LINK_LASTS_MS, CredentialStore, player_of
from samedeal.features.accounts.revocations import Revocations
from samedeal.language.names import check_not_reserved, is_generated
from samedeal.model.account import Account
from samedeal.model.ids import PLAYER_ID_LENGTH, new_id
from samedeal.model.view import player_view
from samedeal.store.errors import DatabaseUnavailable
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal


@dataclass(kw_only=True)
class Accounts:
    credentials: CredentialStore
    revocations: Revocations
    players: PlayerStore
    sockets: PlayerSockets
    changes: PlayerChanges
    clock: Clock
    backup_days: int

    async def is_token(self, token: str) -> bool:
        account = await self.credentials.holder(token)
        return account is not None and not self.revocations.shuts_out(account)

    async def create(self, name: str) -> str:
        """Returns the new player's token."""
        return await self.credentials.create_player(new_id(PLAYER_ID_LENGTH), name, self.clock.now())

    async def identify(self, token: str, new_name: str | None, is_bot: bool, is_new: bool) -> answers.Player:
        account = await self.credentials.holder(token)
        if account is None:
            raise Refusal.of("unknown_token")
        if self.revocations.shuts_out(account):
            raise Refusal.of("invite_only")
        await self.credentials.open_session(account, token)
        if is_bot and not account.bot:
            await self.changes.update(account.id, bot=True)
        with suppress(DatabaseUnavailable):  # It must not keep them from a game under way.
            if account.is_guest and not is_new:
                await self.players.keep_guests_longer(account.id)
            if (
                new_name
                and new_name != account.name
                and not (account.banned or self._is_name_locked(account))
            ):
                return await self.rename(account.id, new_name)
        return player_view(account)

    async def rename(self, player: str, name: str) -> answers.Player:
        check_not_reserved(name)
        async with self.changes.changing(player):
            account = await self.players.account(player)
            account.check_not_banned()
            if self._is_name_locked(account):
                raise Refusal.of(
                    "name_locked", date=str(self.clock.calendar.date_at(account.name_locked_until))
                )
            await self.players.update(player, name=name)
        return {"id": player, "name": name}

    async def announce_change(self, player: str) -> None:
        """Makes each of the player's pages read the account again."""
        await self.sockets.tell(player, "account")

    async def overview(self, token: str, unlisted: bool | None = None) -> answers.Account:
        player = player_of(token)
        if unlisted is not None:
            await self.changes.update(player, unlisted=unlisted)
        account, recovery = await self.players.account(player), await self.credentials.recovery(token)
        passkeys = await self.credentials.passkeys(token)
        return {
            "type": "account",
            "player": player_view(account),
            "devices": await self.credentials.devices(token),
            "recovery_made_at": recovery.made_at,
            "recovery_is_mine": recovery.is_mine,
            "passkeys": len(passkeys),
            "passkeys_of_others": sum(not passkey.is_mine for passkey in passkeys.values()),
            "passkeys_synced": sum(passkey.is_synced for passkey in passkeys.values()),
            "backup_days": self.backup_days,
            "unlisted": account.unlisted,
            "bot": account.bot,
            "banned": account.banned,
            "moderator": account.moderator,
            "name_is_generated": is_generated(account.name),
        }

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["account"] = await self.overview(caller.token)

    async def device_link(self, token: str, key: str | None) -> answers.Secret:
        code = await self.credentials.new_code(token, "link", self.clock.now(), key)
        return {"type": "code", "code": code, "expires_in_ms": LINK_LASTS_MS}

    async def recovery_code(self, token: str, key: str | None) -> answers.Secret:
        await self.players.keep(player_of(token))
        code = await self.credentials.new_code(token, "recovery", self.clock.now(), key)
        await self.announce_change(player_of(token))
        return {"type": "code", "code": code, "expires_in_ms": None}

    async def sign_in(self, code: str, preview: bool, key: str | None) -> answers.SignedIn:
        now = self.clock.now()
        token = None if preview else await self.credentials.redeem(code, now, key)
        player = player_of(token) if token else await self.credentials.holder_of(code, now)
        if player is None or not (preview or token):
            raise Refusal.of("no_such_code")
        if token:
            await self.revocations.announce(player)  # one device too many signs the oldest out
            await self.announce_change(player)
        return {
            "type": "signed_in",
            "player": player_view(await self.players.account(player)),
            "token": token,
        }

    async def sign_out(self, token: str) -> None:
        if await self.credentials.holder(token):
            await self.credentials.sign_out(token)
            await self.revocations.announce(player_of(token))
            await self.announce_change(player_of(token))

    async def sign_out_others(self, token: str) -> answers.Account:
        await self.credentials.revoke_others(token)
        await self.revocations.announce(player_of(token))
        await self.announce_change(player_of(token))
        return await self.overview(token)

    def _is_name_locked(self, account: Account) -> bool:
        return self.clock.now() < account.name_locked_until
