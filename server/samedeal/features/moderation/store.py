"""Flagged results, reported names, and the log of what was done about them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from samedeal.core.feature import Ruling
from samedeal.model.history import Withheld
from samedeal.model.rating import Change
from samedeal.model.result import Result
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName

FLAGS = "{b0}:admin:flags"
REPORTS = "{b0}:admin:reports"
ACTIONS = "{b0}:admin:actions"
VERDICTS = "{b0}:admin:verdicts"
"""An index of the log: for each game, the ruling that stands."""


class Flag(NamedTuple):
    game: str
    player: str
    at: int
    event: str
    """The daily or the race, in words."""
    result: Result
    moves: int
    ladder: ChallengeName | None = None
    changes: Mapping[str, Change] | None = None
    """For a rated race: what approving it does to each racer."""


class Action(NamedTuple):
    """What was done, with all that it replaced."""

    verb: Literal["approve", "hide", "rename", "dismiss", "ban", "grant", "revoke"]
    player: str
    at: int
    game: str | None = None
    withheld: Withheld | None = None
    flag: Flag | None = None
    name: str | None = None
    name_locked_until: int = 0
    reports: Mapping[str, str] | None = None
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


_FLAG, _ACTION = TypeAdapter(Flag), TypeAdapter(Action)
_LAST_NUMBER = "last"


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def flags(self) -> list[Flag]:
        stored = await self._database.fields(FLAGS)
        return sorted(map(_FLAG.validate_json, stored.values()), key=lambda flag: flag.at)

    async def flag_on(self, game: str) -> Flag | None:
        stored = await self._database.call("HGET", FLAGS, game)
        return None if stored is None else _FLAG.validate_json(stored)

    async def raise_flag(self, flag: Flag) -> None:
        await self._database.call("HSET", FLAGS, flag.game, _FLAG.dump_json(flag))

    async def lower_flag(self, game: str) -> None:
        await self._database.call("HDEL", FLAGS, game)

    async def rulings(self, games: Collection[str]) -> dict[str, Ruling]:
        flags, verdicts = await self._database.call_each(
            [("HMGET", FLAGS, *games), ("HMGET", VERDICTS, *games)]
        )
        return {
            game: verdict.decode() if verdict else "too_fast"
            for game, flag, verdict in zip(games, flags, verdicts, strict=True)
            if flag or verdict
        }

    async def set_verdict(self, game: str, actions: Iterable[Action]) -> None:
        """By the last of `actions` that is about the game and stands."""
        verbs = [action.verb for action in actions if action.game == game and not action.undone]
        if verbs:
            await self._database.call(
                "HSET", VERDICTS, game, "approved" if verbs[-1] == "approve" else "hidden"
            )
        else:
            await self._database.call("HDEL", VERDICTS, game)

    async def index_verdicts(self) -> None:
        """Format 2 began with the log alone."""
        for action in (await self.actions()).values():
            if action.game and not action.undone:
                await self.set_verdict(action.game, [action])

    async def reports(self) -> dict[str, dict[str, str]]:
        """For each reported player, the name that each reporter saw."""
        reports: dict[str, dict[str, str]] = {}
        for field, name in sorted((await self._database.fields(REPORTS)).items()):
            player, reporter = field.split()
            reports.setdefault(player, {})[reporter] = name.decode()
        return reports

    async def add_reports(self, player: str, names: Mapping[str, str]) -> None:
        await self._database.call_each(
            [("HSET", REPORTS, f"{player} {reporter}", name) for reporter, name in names.items()]
        )

    async def drop_reports(self, player: str, reporters: Iterable[str]) -> None:
        await self._database.call_each([("HDEL", REPORTS, f"{player} {reporter}") for reporter in reporters])

    async def actions(self) -> dict[int, Action]:
        stored = await self._database.fields(ACTIONS)
        stored.pop(_LAST_NUMBER, None)
        return {number: _ACTION.validate_json(stored[str(number)]) for number in sorted(map(int, stored))}

    async def log(self, action: Action, number: int | None = None) -> int:
        number = number or int(await self._database.call("HINCRBY", ACTIONS, _LAST_NUMBER, 1))
        await self._database.call("HSET", ACTIONS, number, _ACTION.dump_json(action))
        return number

    async def erase(self, player: str) -> None:
        for flag in await self.flags():
            if flag.player == player:
                await self.lower_flag(flag.game)
        for reported, reporters in (await self.reports()).items():
            await self.drop_reports(
                reported, reporters if reported == player else reporters.keys() & {player}
            )
        for number, action in (await self.actions()).items():
            if action.player == player:
                await self._database.call("HDEL", VERDICTS, action.game or "")
                await self._database.call("HDEL", ACTIONS, number)
            elif player in (action.by, action.undone_by, *(action.reports or ())):
                by, undone_by = ("" if one == player else one for one in (action.by, action.undone_by))
                reports = action.reports and {who: n for who, n in action.reports.items() if who != player}
                await self.log(action._replace(by=by, undone_by=undone_by, reports=reports), number)
