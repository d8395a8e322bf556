"""Guests: made at their first hello, known by a token, and brought to another device by a code."""

from contextlib import suppress

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.erasure import Erasure
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import LINK_LASTS_MS, CredentialStore, player_of
from samedeal.features.accounts.revocations import Revocations
from samedeal.language.names import check_not_reserved, is_generated
from samedeal.model.account import Account
from samedeal.model.ids import PLAYER_ID_LENGTH, new_id
from samedeal.model.view import player_view
from samedeal.settings import Settings
from samedeal.store.errors import DatabaseUnavailable
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class Accounts(Service):
    credentials: CredentialStore
    revocations: Revocations
    players: PlayerStore
    sockets: PlayerSockets
    changes: PlayerChanges
    erasure: Erasure
    clock: Clock
    settings: Settings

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
                return await self._rename(account.id, new_name)
        return player_view(account)

    @handles(cost=10)
    async def rename(self, caller: Caller, request: requests.Rename) -> answers.Renamed:
        return {"type": "player", "player": await self._rename(caller.player, request.name)}

    async def _rename(self, player: str, name: str) -> answers.Player:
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

    @handles(cost=5)
    async def account(self, caller: Caller, request: requests.Account) -> answers.Account:
        if request.unlisted is not None:
            await self.changes.update(caller.player, unlisted=request.unlisted)
        return await self.overview(caller.token)

    async def overview(self, token: str) -> answers.Account:
        account, recovery = (
            await self.players.account(player_of(token)),
            await self.credentials.recovery(token),
        )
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
            "backup_days": self.settings.keep_backup_days,
            "unlisted": account.unlisted,
            "bot": account.bot,
            "banned": account.banned,
            "moderator": account.moderator,
            "name_is_generated": is_generated(account.name),
        }

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["account"] = await self.overview(caller.token)

    @handles(cost=20)
    async def new_code(self, caller: Caller, request: requests.NewCode) -> answers.Secret:
        key, now = request.key and f"{caller.key_of(request)} {request.type}", self.clock.now()
        if request.type == "device_link":
            code = await self.credentials.new_code(caller.token, "link", now, key)
            return {"type": "code", "code": code, "expires_in_ms": LINK_LASTS_MS}
        await self.players.keep(caller.player)
        code = await self.credentials.new_code(caller.token, "recovery", now, key)
        await self.announce_change(caller.player)
        return {"type": "code", "code": code, "expires_in_ms": None}

    @handles(cost=20)
    async def sign_in(self, caller: Caller, request: requests.SignIn) -> answers.SignedIn:
        code, preview, now = request.code, request.preview, self.clock.now()
        token = None if preview else await self.credentials.redeem(code, now, caller.key_of(request))
        player = player_of(token) if token else await self.credentials.holder_of(code, now)
        if player is None or not (preview or token):
            raise Refusal.of("no_such_code")
        if token:
            await self._announce_devices(player)  # One device too many signs the oldest out.
        return {
            "type": "signed_in",
            "player": player_view(await self.players.account(player)),
            "token": token,
        }

    async def sign_out(self, token: str) -> None:
        if await self.credentials.holder(token):
            await self.credentials.sign_out(token)
            await self._announce_devices(player_of(token))

    @handles(cost=20)
    async def sign_out_others(self, caller: Caller, request: requests.SignOutOthers) -> answers.Account:
        await self.credentials.revoke_others(caller.token)
        await self._announce_devices(caller.player)
        return await self.overview(caller.token)

    @handles(cost=20, is_slow=True)
    async def delete(self, caller: Caller, request: requests.DeleteAccount) -> answers.Ok:
        if request.player != caller.player:
            raise Refusal.of("not_own_id")
        await self.erasure.delete(caller.player)
        return {"type": "ok"}

    async def _announce_devices(self, player: str) -> None:
        await self.revocations.announce(player)
        await self.announce_change(player)

    def _is_name_locked(self, account: Account) -> bool:
        return self.clock.now() < account.name_locked_until
