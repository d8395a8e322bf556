"""FreeCell hides nothing, so its weaker players are those that look less far, by a shakier judgement."""

import numpy as np

from samedeal.games.freecell.rules import FreeCell
from samedeal.games.freecell.solver import solving
from samedeal.games.freecell.solver.search import search
from samedeal.games.freecell.solver.translation import encode, write_out
from samedeal.rules.cards import CardSet
from samedeal.rules.position import Move, Position

TRIALS = {"easy": 75, "medium": 170, "hard": 20_000}
"""The states that each looks at."""
_WIDEST = 512


def plan(
    rules: FreeCell, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    """A whole win. A hint or a bot always finds one that is there, and a stronger one finds a shorter."""
    if is_natural:
        line = solving.solve(rules, position, lambda: True).line or []
        return line and solving.shorten(rules, position, line, lambda: True, min(_WIDEST, trials // 4))
    whims = np.random.default_rng(seed).uniform(0.6, 1.4, len(solving.WEIGHTS[0]))
    weights = np.maximum(1, solving.WEIGHTS[0] * whims).astype(np.int64)
    return write_out(position, search(encode(position), weights, trials)[1])
