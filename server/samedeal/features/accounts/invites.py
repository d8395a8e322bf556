"""Who gets a player on a private site."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Column, Table, delete, select

from samedeal.core.clock import Clock
from samedeal.core.hooks import Hooks
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quotas
from samedeal.core.wiring import Service
from samedeal.model.calendar import DAY_MS
from samedeal.model.ids import hash_of, new_id
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, number
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.fields import read_code

INVITES = Table("invites", METADATA, Column("hash", Id, primary_key=True), number("expires_at"))
LASTS_DAYS = 7
_CODE_LENGTH = 16


class Invites(Service):
    database: Database
    players: PlayerStore
    quotas: Quotas
    hooks: Hooks
    clock: Clock
    settings: Settings

    async def make(self) -> str:
        """Returns the host's own kind of invite, which any number of people can use until it expires."""
        code, now = new_id(_CODE_LENGTH), self.clock.now()
        await self.database.execute(delete(INVITES).where(INVITES.c.expires_at <= now))
        await self.database.execute(
            INVITES.insert().values(hash=hash_of(code), expires_at=now + LASTS_DAYS * DAY_MS)
        )
        return code

    async def cancel(self, typed: str | None) -> int:
        """Cancels one of the host's invites, or all of them. Returns how many were still good."""
        good = delete(INVITES).where(INVITES.c.expires_at > self.clock.now())
        return await self.database.execute(
            good if typed is None else good.filter_by(hash=hash_of(_code_in(typed)))
        )

    async def holders(self, code: str) -> Collection[str] | None:
        query = select(INVITES).where(
            INVITES.c.hash == hash_of(code), INVITES.c.expires_at > self.clock.now()
        )
        return () if await self.database.row(query) else None

    async def check(self, typed: str | None, address: str) -> None:
        if not self.settings.invite_only:
            return
        if not (typed and typed.strip()):
            raise Refusal.of("invite_only")
        if not await self.quotas.guess(address, partial(self._is_good, typed)):
            raise Refusal.of("wrong_invite")

    async def _is_good(self, typed: str) -> bool:
        """A link that a banned player has would let them back in as someone new."""
        if not (code := _code_in(typed)):
            return False
        for find in self.hooks.all(lambda feature: feature.link_holders):
            if (holders := await find(code)) is not None:
                return not any(one.banned for one in (await self.players.accounts(holders)).values())
        return False


def _code_in(typed: str) -> str:
    try:
        return read_code(typed.partition("?")[0])
    except InvalidValue:
        return ""
