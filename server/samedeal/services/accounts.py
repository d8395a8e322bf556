"""Guests: made at their first hello, known by a token, and brought to another device by a code."""

from samedeal.model.account import Account
from samedeal.model.daily import date_at
from samedeal.model.ids import PLAYER_ID_LENGTH, friendly_name, new_id
from samedeal.model.view import player_view
from samedeal.services.base import Service
from samedeal.services.doorman import Doorman
from samedeal.services.listing import Listing
from samedeal.store.credentials import player_of
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

LINK_LASTS_MS = 600_000


class Accounts(Service):
    def __init__(self, doorman: Doorman, listing: Listing) -> None:
        super().__init__(doorman)
        self._doorman = doorman
        self._listing = listing

    async def create(self, name: str | None) -> str:
        """Returns the new player's token."""
        player = new_id(PLAYER_ID_LENGTH)
        return await self.store.credentials.create_player(player, name or friendly_name(), self.clock.now())

    async def identify(self, token: str, new_name: str | None, is_bot: bool) -> answers.Player:
        if not await self.store.credentials.accepts(token):
            raise Refusal("bad_token", "This server does not know that token. Say hello without one.")
        account = await self.store.players.account(player_of(token))
        if is_bot and not account.bot:
            await self.store.players.update(account.id, bot=True)
            await self._listing.post_all(account.id)
        if new_name and new_name != account.name and not (account.banned or self._is_name_locked(account)):
            return await self.set_name(account.id, new_name)
        return player_view(account)

    async def rename(self, player: str, name: str) -> answers.Player:
        account = await self.store.players.account(player)
        account.check_not_banned()
        if self._is_name_locked(account):
            until = date_at(account.name_locked_until)
            raise Refusal("not_allowed", f"The operator chose this name. You can change it after {until}.")
        return await self.set_name(player, name)

    async def set_name(self, player: str, name: str) -> answers.Player:
        await self.store.players.update(player, name=name)
        for code in await self.store.players.open(player, "race"):
            await self.store.races.touch(code)
        return {"id": player, "name": name}

    async def overview(self, token: str, unlisted: bool | None = None) -> answers.Account:
        player = player_of(token)
        if unlisted is not None:
            await self.store.players.update(player, unlisted=unlisted)
        account = await self.store.players.account(player)
        return {
            "type": "account",
            "player": player_view(account),
            "devices": await self.store.credentials.devices(token),
            "recovery_made_at": await self.store.credentials.recovery_made_at(player),
            "unlisted": account.unlisted,
            "bot": account.bot,
            "banned": account.banned,
        }

    async def device_link(self, player: str) -> answers.Secret:
        code = await self.store.credentials.new_link(player, self.clock.now() + LINK_LASTS_MS)
        return {"type": "code", "code": code, "expires_in_ms": LINK_LASTS_MS}

    async def recovery_code(self, token: str) -> answers.Secret:
        await self.store.players.keep(player_of(token))
        code = await self.store.credentials.new_recovery_code(token, self.clock.now())
        return {"type": "code", "code": code, "expires_in_ms": None}

    async def sign_in(self, code: str, preview: bool) -> answers.SignedIn:
        credentials, now = self.store.credentials, self.clock.now()
        player = await credentials.holder_of(code, now)
        token = None if preview else await credentials.redeem(code, now)
        if player is None or not (preview or token):
            raise Refusal("not_found", "That code is mistyped, used up or replaced, or it has expired.")
        if token:
            await self._doorman.announce(player)  # one device too many signs the oldest out
        return {
            "type": "signed_in",
            "player": player_view(await self.store.players.account(player)),
            "token": token,
        }

    async def sign_out_others(self, token: str) -> answers.Account:
        await self.store.credentials.revoke_others(token)
        await self._doorman.announce(player_of(token))
        return await self.overview(token)

    def _is_name_locked(self, account: Account) -> bool:
        return self.clock.now() < account.name_locked_until
