"""The one list of games. Each is a folder, which nothing else imports."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from samedeal.games.calculation.rules import Calculation
from samedeal.games.freecell.rules import FreeCell
from samedeal.games.klondike.rules import Klondike
from samedeal.games.pyramid.rules import Pyramid
from samedeal.games.spider.rules import Spider
from samedeal.games.tripeaks.rules import TriPeaks
from samedeal.rules.solitaire import Solitaire

_LISTED: tuple[type[Solitaire], ...] = (Klondike, Calculation, FreeCell, TriPeaks, Pyramid, Spider)
GAMES = {game.game: game for game in _LISTED}
"""In the order that they are offered in."""


def rules_from(options: Mapping[str, Any]) -> Solitaire:
    """The rules that `options` name. Equal options share one object."""
    return _shared(**options)


@cache
def _shared(game: str, **options: Any) -> Solitaire:
    return GAMES[game](**options)
