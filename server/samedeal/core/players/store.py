"""Each player's account. Everything else of theirs in the database is deleted with it."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

from sqlalchemy import BigInteger, Column, Table, bindparam, delete, select, update

from samedeal.core.clock import Clock
from samedeal.core.players.sessions import Sessions
from samedeal.core.wiring import Service
from samedeal.model.account import Account
from samedeal.model.ids import bot_name
from samedeal.store.database import Database
from samedeal.store.errors import DatabaseUnavailable
from samedeal.store.retention import Retention
from samedeal.store.tables import METADATA, Id, flag, number, text

UNKNOWN_NAME = "Former player"
PLAYERS = Table(
    "players",
    METADATA,
    Column("id", Id, primary_key=True),
    text("name"),
    *map(flag, ("bot", "unlisted", "banned")),
    number("name_locked_until"),
    flag("moderator"),
    Column("guest_until", BigInteger, index=True, comment="Null for a player who is kept for good."),
    Column("created_at", BigInteger, comment="Null for a player from before format 4."),
)
IS_RANKED = ~PLAYERS.c.bot & ~PLAYERS.c.banned
_IDS_AT_ONCE = 2_000
_ACCOUNTS = select(PLAYERS).where(PLAYERS.c.id.in_(bindparam("ids", expanding=True)))


class PlayerStore(Service):
    database: Database
    sessions: Sessions
    clock: Clock
    retention: Retention

    def __post_init__(self) -> None:
        self._read_together = self.database.batched(self._read)
        self._to_keep: set[str] = set()

    async def account(self, player: str) -> Account:
        return (await self.accounts([player]))[player]

    async def accounts(self, players: Iterable[str]) -> dict[str, Account]:
        wanted = list(dict.fromkeys(players))
        if not wanted:
            return {}
        found = await self._read_together(wanted)
        return {player: found.get(player) or _nobody(player) for player in wanted}

    async def at_table(self, players: Collection[str]) -> dict[str, Account]:
        """As `accounts`, for games under way. While the database is down, it asks the players' sessions."""
        try:
            return await self.accounts(players)
        except DatabaseUnavailable:
            found = await self.sessions.accounts(players)
            return {
                one: found.get(one) or _nobody(one)._replace(unlisted=not bot_name(one)) for one in players
            }

    async def exists(self, player: str) -> bool:
        return (await self.account(player)).exists

    async def add_guests(self, names: dict[str, str]) -> None:
        times = {"created_at": self.clock.now(), "guest_until": self.clock.now() + self.retention.idle_ms}
        rows = [{"id": player, "name": name, **times} for player, name in names.items()]
        await self.database.execute_each(PLAYERS.insert(), rows)

    async def keep(self, *players: str) -> None:
        """Makes guests permanent, at their first move or club."""
        await self._set_guests(players, None)

    def keep_soon(self, player: str) -> None:
        """As `keep`, for a move, which does not wait for the database."""
        self._to_keep.add(player)

    async def flush(self) -> None:
        players = list(self._to_keep)
        await self.keep(
            *(account.id for account in (await self.accounts(players)).values() if account.is_guest)
        )
        self._to_keep.difference_update(players)

    async def keep_guests_longer(self, *players: str) -> None:
        await self._set_guests(players, self.clock.now() + self.retention.idle_ms)

    async def forget_idle_guests(self) -> None:
        idle = select(PLAYERS.c.id).where(PLAYERS.c.guest_until <= self.clock.now()).limit(_IDS_AT_ONCE)
        while await self.database.value(idle):
            await self.database.execute(delete(PLAYERS).where(PLAYERS.c.id.in_(idle)))

    async def update(self, player: str, **fields: str | int) -> None:
        """Call it within `PlayerChanges.changing`."""
        await self.database.execute(update(PLAYERS).where(PLAYERS.c.id == player).values(fields))

    async def erase(self, player: str) -> None:
        await self.database.execute(delete(PLAYERS).where(PLAYERS.c.id == player))

    async def _set_guests(self, players: tuple[str, ...], until: int | None) -> None:
        ids = sorted(players)
        for start in range(0, len(ids), _IDS_AT_ONCE):
            some = PLAYERS.c.id.in_(ids[start : start + _IDS_AT_ONCE])
            guests = select(PLAYERS.c.id).where(some, PLAYERS.c.guest_until.is_not(None))
            # Rows are locked in the order of their ids, so that two of these cannot deadlock.
            in_order = guests.order_by(PLAYERS.c.id).with_for_update(key_share=True)
            await self.database.execute(
                update(PLAYERS).where(PLAYERS.c.id.in_(in_order)).values(guest_until=until)
            )

    async def _read(self, lists: list[list[str]]) -> dict[str, Account]:
        ids, found = list(set(chain(*lists))), {}
        for start in range(0, len(ids), _IDS_AT_ONCE):
            for row in await self.database.rows(_ACCOUNTS, {"ids": ids[start : start + _IDS_AT_ONCE]}):
                found[row[0]] = account_of(row)
        return found


def account_of(row: Any) -> Account:
    player, name, bot, unlisted, banned, locked_until, moderator, guest_until, _ = row
    return Account(
        player, name, True, bot, unlisted, banned, locked_until, moderator, guest_until is not None
    )


def _nobody(player: str) -> Account:
    return Account(player, bot_name(player) or UNKNOWN_NAME, exists=False)
