"""What makes the blind player play as a person would, where that costs next to nothing in wins."""

from collections.abc import Iterator

from samedeal.games.klondike.rules import PARTS, Klondike
from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.effort import ROW_SIZE, draws_to, take_step
from samedeal.games.klondike.solver.moves import is_legal, safe_cards
from samedeal.games.klondike.solver.trials import Trials
from samedeal.games.klondike.solver.ways import JUST_DRAW, Way
from samedeal.rules.position import Position
from samedeal.solver.compiled import Array, zeros

# Each is the chance of a win that may be given up to avoid it.
_MOVE, _DRAW, _DRAW_BEFORE_TURNING, _UNSEEN_DRAW, _COMING_DOWN, _COMING_ROUND = (
    0.001,
    0.001,
    0.003,
    0.05,
    0.01,
    0.01,
)
_WITH_FEW_PASSES = 0.03
"""Wins are rarer there, so the prices are scaled down."""
_TRIALS_IN_PASSING = 15  # as a divisor


def _rows_along(deal: Array, row: Array, way: Way) -> Iterator[tuple[Array, int]]:
    """Each move, with the state before it."""
    for move in way:
        yield row, move
        if move != JUST_DRAW:
            take_step(deal, row, move, row := zeros(ROW_SIZE))


def weighed(
    rules: Klondike, position: Position, deal: Array, row: Array, ways: list[Way]
) -> tuple[list[Way], list[float]]:
    """The ways, most natural first, and what each loses for being less so."""
    piles, down = position.piles, position.down
    can_turn = any(
        0 < down[source] == len(piles[source]) - count
        for source, _, count in map(PARTS.__getitem__, rules.legal(position))
    )

    def price(way: Way) -> float:
        total = 0.0
        for before, move in _rows_along(deal, row, way):
            if move == JUST_DRAW:
                total += _UNSEEN_DRAW
            elif move >> 6 in s.FROM_STOCK:
                total += draws_to(deal, before, move & 63) * (_DRAW_BEFORE_TURNING if can_turn else _DRAW)
            else:
                total += _COMING_DOWN if move >> 6 == s.HOME_TO_COLUMN else _MOVE
        return total * (_WITH_FEW_PASSES if rules.passes else 1)

    cheapest: dict[object, tuple[float, Way]] = {}
    for cost, way in sorted(((price(way), way) for way in ways), key=lambda priced: priced[0]):
        cheapest.setdefault(frozenset(way) if s.is_reserve(deal) else tuple(way), (cost, way))
    return [way for _, way in cheapest.values()], [-cost for cost, _ in cheapest.values()]


def with_cards_in_passing(deal: Array, row: Array, way: Way, judge: Trials, trials: int) -> Way:
    """Also plays the cards that the way's draws turn up, which saves coming round for them again."""
    count, done = trials // _TRIALS_IN_PASSING, 0
    while done < len(way):
        before, move = list(_rows_along(deal, row, way))[done]
        to_beat = None
        for extra in _passed_over(deal, before, move):
            longer = [*way[:done], extra, *way[done:]]
            if not all(
                step == JUST_DRAW or is_legal(deal, at, step) for at, step in _rows_along(deal, row, longer)
            ):
                continue
            is_safe = extra >> 6 == s.STOCK_TO_HOME and safe_cards(before[s.HOME]) >> (extra & 63) & 1
            if count and not (is_safe and deal[s.DRAW] == 1):
                to_beat = to_beat or judge.score(way, 0, count) - count * _COMING_ROUND
                if judge.score(longer, 0, count) < to_beat:
                    continue
            way = longer
            break
        done += 1
    return way


def _passed_over(deal: Array, row: Array, move: int) -> list[int]:
    """The moves of the cards that come to the top of the waste before `move` can be made."""
    if move != JUST_DRAW and move >> 6 not in s.FROM_STOCK:
        return []
    draws, reachable = 1 if move == JUST_DRAW else draws_to(deal, row, move & 63), s.reachable(deal, row)
    cards = sorted((draws_to(deal, row, card), card) for card in range(52) if reachable >> card & 1)
    return [how << 6 | card for wait, card in cards if wait < draws for how in s.FROM_STOCK]
