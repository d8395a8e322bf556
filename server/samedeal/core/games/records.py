"""A game's header as JSON. Every later version must read what this writes."""

import datetime
from collections.abc import Collection
from typing import Any

from pydantic_core import from_json, to_json

from samedeal.games import rules_from
from samedeal.model.daily import Daily
from samedeal.model.header import Deal, Header, Round

_OPTIONAL = (
    "race",
    "deadline",
    "bot",
    "hinted",
    "ghost",
    "lesson",
    "opening",
    "opening_ms",
    "round",
    "from_deal",
    "makes_up",
)
HINTED = b'"hinted":true'
LOG_START = b"\x01"
"""Opens each log, so that an empty log is not taken for a missing one."""


def write_header(header: Header, *, without: Collection[str] = ()) -> bytes:
    record = {
        "id": header.id,
        "owner": header.owner,
        "kind": header.kind,
        "rules": header.rules.options,
        "deal": deal_record(header.deal),
        "dealt_at": header.dealt_at,
    } | _set_only(**{name: getattr(header, name) for name in _OPTIONAL})
    return to_json({name: value for name, value in record.items() if name not in without})


def read_header(data: bytes | str, **more: Any) -> Header:
    """`more` are the fields that it was written without."""
    return header_of(from_json(data) | more)


def header_of(record: dict[str, Any]) -> Header:
    if "round" in record:
        record["round"] = Round(*record["round"])
    if "makes_up" in record:
        record["makes_up"] = _read_daily(record["makes_up"])
    record |= {"rules": rules_from(record["rules"]), "deal": read_deal(record["deal"])}
    return Header(**record)


def deal_record(deal: Deal) -> dict[str, Any]:
    return _set_only(
        seed=deal.seed,
        deck=" ".join(deal.deck),
        chosen=deal.chosen,
        daily=deal.daily,
        winnable=deal.winnable,
        difficulty=deal.difficulty,
        numbered=deal.numbered,
        is_twin=deal.is_twin,
    )


def read_deal(record: dict[str, Any]) -> Deal:
    daily = _read_daily(record["daily"]) if "daily" in record else None
    record |= {"deck": tuple(record.get("deck", "").split()), "daily": daily}
    return Deal(**record)


def _read_daily(row: list[Any]) -> Daily:
    return Daily(row[0], datetime.date.fromisoformat(row[1]))


def _set_only(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
