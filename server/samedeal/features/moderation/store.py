"""Reported names and results, and the log of what moderators have done."""

from collections import Counter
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
    or_,
    select,
    union_all,
    update,
)

from samedeal.core.wiring import Service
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
SITE_REPORTS = Table(
    "site_reports",
    METADATA,
    reference("game", "games.id", primary_key=True),
    Column("scout", Id, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("cleared_by", BigInteger, nullable=False, index=True, comment="An action's number, or 0."),
    comment="It outlasts its scout, or deleting that guest would take the report back.",
)
_REPORTS_OF_RESULTS = (RESULT_REPORTS, SITE_REPORTS)
REPORTED_GAMES = union_all(*(select(one.c.game).filter_by(cleared_by=0) for one in _REPORTS_OF_RESULTS))
COPIES = Table(
    "copies",
    METADATA,
    reference("game", "games.id", primary_key=True),
    text("kind"),
    Column("source", Id, comment="With its player, null for a line of the site's own."),
    Column("player", Id, ForeignKey("players.id", ondelete="CASCADE"), index=True),
    text("line"),
    number("shared_percent"),
    comment="The evidence on results that version 0.2.0 held as copies. Nothing adds to it.",
)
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


class Reports(NamedTuple):
    """Those on one result that are open."""

    by_players: int = 0
    by_site: bool = False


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


class ModerationStore(Service):
    database: Database
    site: Site

    async def reports(self, player: str | None = None) -> dict[str, dict[str, str]]:
        """For each reported player, or for one, the name that each reporter saw."""
        query = select(REPORTS).where(_OPEN).order_by(REPORTS.c.player, REPORTS.c.reporter)
        reports: dict[str, dict[str, str]] = {}
        for row in await self.database.rows(query.filter_by(player=player) if player else query):
            reports.setdefault(row.player, {})[row.reporter] = row.name
        return reports

    async def add_report(self, player: str, reporter: str, name: str) -> None:
        row = {"player": player, "reporter": reporter, "cleared_by": 0, "name": name}
        await self.database.execute_each(self.database.upsert(REPORTS), [row])

    async def clear_reports(self, player: str, number: int) -> None:
        await self.database.execute(
            update(REPORTS).where(_OPEN).filter_by(player=player).values(cleared_by=number)
        )

    async def result_reports(self, game_ids: Collection[str]) -> dict[str, Reports]:
        """Leaves out the games that have no open report."""
        by_players, by_site = [
            Counter(
                await self.database.values(
                    select(table.c.game).filter_by(cleared_by=0).where(table.c.game.in_(game_ids))
                )
            )
            for table in _REPORTS_OF_RESULTS
        ]
        return {game: Reports(by_players[game], game in by_site) for game in by_players | by_site}

    async def was_reported(self, game_id: str) -> bool:
        reports = (select(table.c.game).filter_by(game=game_id).exists() for table in _REPORTS_OF_RESULTS)
        return bool(await self.database.value(select(or_(*reports))))

    async def add_site_report(self, game_id: str, scout: str) -> None:
        insert = self.database.insert_new(SITE_REPORTS)
        await self.database.execute(insert.values(game=game_id, scout=scout, cleared_by=0))

    async def scout_of(self, game_id: str) -> str | None:
        scout: str | None = await self.database.value(select(SITE_REPORTS.c.scout).filter_by(game=game_id))
        return scout

    async def copy(self, game_id: str) -> Any:
        return await self.database.row(select(COPIES).filter_by(game=game_id))

    async def add_result_report(self, game_id: str, reporter: str) -> None:
        """A result does not change, so each player reports it once."""
        insert = self.database.insert_new(RESULT_REPORTS)
        await self.database.execute(insert.values(game=game_id, reporter=reporter, cleared_by=0))

    async def clear_result_reports(self, game_id: str, number: int) -> None:
        for table in _REPORTS_OF_RESULTS:
            clearing = update(table).filter_by(game=game_id, cleared_by=0)
            await self.database.execute(clearing.values(cleared_by=number))

    async def reopen_reports(self, number: int) -> None:
        for table in _REPORTS_OF_RESULTS:
            await self.database.execute(update(table).filter_by(cleared_by=number).values(cleared_by=0))
        for row in await self.database.rows(select(REPORTS).filter_by(cleared_by=number)):
            await self.add_report(row.player, row.reporter, row.name)
        await self.database.execute(delete(REPORTS).filter_by(cleared_by=number))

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
        return int(await self.database.value(select(func.count()).select_from(ACTIONS)))

    async def standing(self, *players: str) -> dict[int, Action]:
        """Returns the actions on these players that have not been undone."""
        return await self._actions(ACTIONS.c.player.in_(players) & ~ACTIONS.c.undone)

    async def log(self, action: Action, number: int | None = None) -> int:
        if number is None:  # A deleted player's actions go, but their numbers are never given out again.
            await self.site.set(LAST_ACTION, number := int(await self.site.get(LAST_ACTION) or 0) + 1)
        await self.database.execute_each(self.database.upsert(ACTIONS), [action_row(number, action)])
        return number

    async def _actions(self, condition: ColumnElement[bool]) -> dict[int, Action]:
        """Oldest first."""
        rows = await self.database.rows(select(ACTIONS).where(condition).order_by(ACTIONS.c.number))
        return {row.number: _action(row) for row in rows}


def _action(row: Any) -> Action:
    return Action(*(getattr(row, name) for name in Action._fields))._replace(
        by=None if row.by_operator else row.by or "",
        undone_by=None if row.undone_by_operator else row.undone_by or "",
    )
