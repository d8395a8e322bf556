"""Checking a game that a server has exported."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from samedeal.model.proof import fault_in
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import parse_record


class Verified(NamedTuple):
    """The result of a record that `verify` has found right."""

    won: bool
    home: int
    elapsed_ms: int


def verify(record: str | Mapping[str, object]) -> Verified:
    """Replays an exported game, and checks its seed, every move and its result.

    `record` is the text of a saved file, or the answer to `export`. A fault raises a `Refusal` that names it.
    """
    parsed = parse_record(record.removeprefix("\ufeff") if isinstance(record, str) else json.dumps(record))
    if fault := fault_in(parsed):
        raise Refusal.of("wrong_record", problem=fault)
    return Verified(parsed.result.status == "won", parsed.result.home, parsed.result.elapsed_ms)
