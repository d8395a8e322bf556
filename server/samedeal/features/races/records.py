"""A race as JSON. Its field names are the stored format, which every later version must read."""

from typing import Any

from pydantic_core import from_json, to_json

from samedeal.core.games.records import deal_record, read_deal
from samedeal.games import rules_from
from samedeal.model.outages import Outage
from samedeal.model.race import Progress, Race
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result

_LEFT_OUT_IF_EMPTY = ("cut_short", "outage_ms", "outages", "void", "missed_deal")


def write_race(race: Race) -> bytes:
    record = vars(race) | {"rules": race.rules.options, "deal": deal_record(race.deal)}
    return to_json({name: value for name, value in record.items() if value or name not in _LEFT_OUT_IF_EMPTY})


def read_race(data: bytes | str) -> Race:
    return race_of(from_json(data))


def race_of(record: dict[str, Any]) -> Race:
    record["rules"] = rules_from(record["rules"])
    record["deal"] = read_deal(record["deal"])
    for players in ("kicked", "left"):
        record[players] = tuple(record.get(players, ()))
    record["ratings"] = {player: Rating(*row) for player, row in record.get("ratings", {}).items()}
    record["outages"] = tuple(Outage(*row) for row in record.get("outages", ()))
    record["changes"] = _changes(record.get("changes", {}))
    record["too_fast"] = {player: _changes(rows) for player, rows in record.get("too_fast", {}).items()}
    record["standings"] = {player: _progress(row) for player, row in record["standings"].items()}
    return Race(**record)


def write_progress(progress: Progress) -> bytes:
    return to_json(progress)


def read_progress(data: bytes) -> Progress:
    return _progress(from_json(data))


def _changes(rows: dict[str, list[Any]]) -> dict[str, Change]:
    return {player: Change(*row) for player, row in rows.items()}


def _progress(row: list[Any]) -> Progress:
    status, home, moves, result, *added_later = row
    return Progress(status, home, moves, Result(*result), *added_later)
