"""A game's header and its archived result, as JSON. Every later version must read what this writes."""

import datetime
from typing import Any

from pydantic_core import from_json, to_json

from samedeal.model.daily import Daily
from samedeal.model.header import Archived, Deal, Header, Round
from samedeal.model.result import Result
from samedeal.rules import rules_from

HINTED = b'"hinted":true'
LOG_START = b"\x01"
"""Opens each log, so that an empty log is not taken for a missing one."""


def write_header(header: Header) -> bytes:
    record = {
        "id": header.id,
        "owner": header.owner,
        "rules": header.rules.options,
        "deal": deal_record(header.deal),
        "dealt_at": header.dealt_at,
    }
    return to_json(
        record
        | _set_only(
            ranked=header.ranked,
            race=header.race,
            deadline=header.deadline,
            bot=header.bot,
            hinted=header.hinted,
            ghost=header.ghost,
            lesson=header.lesson,
            opening=header.opening,
            opening_ms=header.opening_ms,
            round=header.round,
            from_deal=header.from_deal,
        )
    )


def read_header(data: bytes) -> Header:
    record = from_json(data)
    if "round" in record:
        record["round"] = Round(*record["round"])
    return Header(**record | {"rules": rules_from(record["rules"]), "deal": read_deal(record["deal"])})


def write_archived(game: Archived) -> bytes:
    return to_json([game.owner, game.daily, game.seq, game.moves, game.result])


def read_archived(game_id: str, data: bytes) -> Archived:
    owner, daily, seq, moves, result = from_json(data)
    return Archived(game_id, owner, _read_daily(daily), seq, moves, Result(*result))


def deal_record(deal: Deal) -> dict[str, Any]:
    return _set_only(
        seed=deal.seed,
        deck=" ".join(deal.deck),
        chosen=deal.chosen,
        daily=deal.daily,
        winnable=deal.winnable,
        difficulty=deal.difficulty,
        numbered=deal.numbered,
    )


def read_deal(record: dict[str, Any]) -> Deal:
    daily = _read_daily(record["daily"]) if "daily" in record else None
    record |= {"deck": tuple(record.get("deck", "").split()), "daily": daily}
    return Deal(**record)


def _read_daily(row: list[Any]) -> Daily:
    return Daily(row[0], datetime.date.fromisoformat(row[1]))


def _set_only(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
