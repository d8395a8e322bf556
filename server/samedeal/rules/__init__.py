"""The games themselves: pure, with no I/O and no clock."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from samedeal.rules.calculation import Calculation
from samedeal.rules.freecell import FreeCell
from samedeal.rules.klondike import Klondike
from samedeal.rules.solitaire import Solitaire

GAMES: dict[str, type[Solitaire]] = {game.game: game for game in (Klondike, Calculation, FreeCell)}
"""Their order is part of the stored format: see model/log.py. Add a game at the end."""


def rules_from(options: Mapping[str, Any]) -> Solitaire:
    """The rules that `options` name. Equal options share one object."""
    return _shared(**options)


@cache
def _shared(game: str, **options: Any) -> Solitaire:
    return GAMES[game](**options)
