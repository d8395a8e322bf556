"""Reported names and results, and the log of what moderators have done."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    ForeignKey,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)

from samedeal.model.history import Ruling
from samedeal.store.database import Database, Values
from samedeal.store.site import Site
from samedeal.store.tables import METADATA, Id, flag, number, reference, text

REPORTS = Table(
    "reports",
    METADATA,
    reference("player", "players.id", primary_key=True),
    reference("reporter", "players.id", primary_key=True, index=True),
    Column("cleared_by", BigInteger, primary_key=True, index=True, comment="An action's number, or 0."),
    text("name"),
)
RESULT_REPORTS = Table(
    "result_reports",
    METADATA,
    reference("game", "games.id", primary_key=True),
    reference("reporter", "players.id", primary_key=True, index=True),
    Column("cleared_by", BigInteger, nullable=False, index=True, comment="An action's number, or 0."),
)
REPORTED_GAMES = select(RESULT_REPORTS.c.game).where(RESULT_REPORTS.c.cleared_by == 0)
ACTIONS = Table(
    "actions",
    METADATA,
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    text("verb"),
    reference("player", "players.id", index=True),
    number("at"),
    Column("game", Id),
    Column("ruling", Text),
    Column("name", Text),
    number("name_locked_until"),
    *map(flag, ("undone", "by_operator", "undone_by_operator")),
    *(
        Column(name, Id, ForeignKey("players.id", ondelete="SET NULL"), index=True)
        for name in ("by", "undone_by")
    ),
)
LAST_ACTION = "last action"
_OPEN = REPORTS.c.cleared_by == 0


class Action(NamedTuple):
    """What was done, with what it replaced."""

    verb: Literal["approve", "hide", "rename", "dismiss", "ban", "grant", "revoke"]
    player: str
    at: int
    game: str | None = None
    ruling: Ruling | None = None
    name: str | None = None
    name_locked_until: int = 0
    undone: bool = False
    by: str | None = None
    """A moderator's id; empty once they are deleted, and None for the operator."""
    undone_by: str | None = None

    @property
    def changes_rights(self) -> bool:
        return self.verb in ("grant", "revoke")

    @property
    def subject(self) -> str:
        """Actions on one subject are undone in the reverse of their order."""
        about = "rights" if self.changes_rights else "ban" if self.verb == "ban" else "name"
        return self.game or f"{self.player} {about}"


def action_row(number: int, action: Action) -> Values:
    return action._asdict() | {
        "number": number,
        "by": action.by or None,
        "by_operator": action.by is None,
        "undone_by": action.undone_by or None,
        "undone_by_operator": action.undone_by is None,
    }


class ModerationStore:
    def __init__(self, database: Database, site: Site) -> None:
        self._database = database
        self._site = site

    async def reports(self, player: str | None = None) -> dict[str, dict[str, str]]:
        """For each reported player, or for one, the name that each reporter saw."""
        query = select(REPORTS).where(_OPEN).order_by(REPORTS.c.player, REPORTS.c.reporter)
        reports: dict[str, dict[str, str]] = {}
        for row in await self._database.rows(query.filter_by(player=player) if player else query):
            reports.setdefault(row.player, {})[row.reporter] = row.name
        return reports

    async def add_report(self, player: str, reporter: str, name: str) -> None:
        row = {"player": player, "reporter": reporter, "cleared_by": 0, "name": name}
        await self._database.execute_each(self._database.upsert(REPORTS), [row])

    async def clear_reports(self, player: str, number: int) -> None:
        await self._database.execute(
            update(REPORTS).where(_OPEN).filter_by(player=player).values(cleared_by=number)
        )

    async def result_reports(self, game_ids: Collection[str]) -> dict[str, int]:
        """Counts the open reports of each game that has any."""
        counted = REPORTED_GAMES.add_columns(func.count()).where(RESULT_REPORTS.c.game.in_(game_ids))
        return dict(map(tuple, await self._database.rows(counted.group_by(RESULT_REPORTS.c.game))))

    async def was_reported(self, game_id: str) -> bool:
        return bool(
            await self._database.value(select(RESULT_REPORTS.c.game).filter_by(game=game_id).limit(1))
        )

    async def add_result_report(self, game_id: str, reporter: str) -> None:
        """A result does not change, so each player reports it once."""
        insert = self._database.insert_new(RESULT_REPORTS)
        await self._database.execute(insert.values(game=game_id, reporter=reporter, cleared_by=0))

    async def clear_result_reports(self, game_id: str, number: int) -> None:
        await self._database.execute(
            update(RESULT_REPORTS).filter_by(game=game_id, cleared_by=0).values(cleared_by=number)
        )

    async def reopen_reports(self, number: int) -> None:
        await self._database.execute(update(RESULT_REPORTS).filter_by(cleared_by=number).values(cleared_by=0))
        for row in await self._database.rows(delete(REPORTS).filter_by(cleared_by=number).returning(REPORTS)):
            await self.add_report(row.player, row.reporter, row.name)

    async def action(self, number: int) -> Action | None:
        return (await self._actions(ACTIONS.c.number == number)).get(number) if 0 < number < 2**63 else None

    async def actions(self) -> dict[int, Action]:
        return await self._actions(ACTIONS.c.number > 0)

    async def latest(self, offset: int, limit: int) -> dict[int, Action]:
        numbers = (
            select(ACTIONS.c.number).order_by(ACTIONS.c.number.desc()).offset(min(offset, 2**31)).limit(limit)
        )
        return await self._actions(ACTIONS.c.number.in_(numbers))

    async def count(self) -> int:
        return int(await self._database.value(select(func.count()).select_from(ACTIONS)))

    async def standing(self, *players: str) -> dict[int, Action]:
        """Returns the actions on these players that have not been undone."""
        return await self._actions(ACTIONS.c.player.in_(players) & ~ACTIONS.c.undone)

    async def log(self, action: Action, number: int | None = None) -> int:
        if number is None:  # A deleted player's actions go, but their numbers are never given out again.
            await self._site.set(LAST_ACTION, number := int(await self._site.get(LAST_ACTION) or 0) + 1)
        await self._database.execute_each(self._database.upsert(ACTIONS), [action_row(number, action)])
        return number

    async def _actions(self, condition: ColumnElement[bool]) -> dict[int, Action]:
        """Oldest first."""
        rows = await self._database.rows(select(ACTIONS).where(condition).order_by(ACTIONS.c.number))
        return {row.number: _action(row) for row in rows}


def _action(row: Any) -> Action:
    return Action(*(getattr(row, name) for name in Action._fields))._replace(
        by=None if row.by_operator else row.by or "",
        undone_by=None if row.undone_by_operator else row.undone_by or "",
    )
