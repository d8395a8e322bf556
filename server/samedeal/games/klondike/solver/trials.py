"""How good a way is: deal the unknown cards at random, take the way, and see how the game goes on."""

from samedeal.games.klondike.solver import greedy
from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.effort import ROW_SIZE, take_step
from samedeal.games.klondike.solver.search import MOVES, PAUSED, WON, advance, open_row
from samedeal.games.klondike.solver.ways import JUST_DRAW, Way
from samedeal.solver.compiled import Array, compiled, copy_row, count_bits, shuffle, zeros

STATES_PER_TRIAL, SLOW_WIN, UNDECIDED = 400, 0.7, 0.3
"""How far a trial searches, and what it scores for a win at that depth and for no answer."""
WITH_FEW_PASSES = 150, 0.2, 0.0


@compiled
def _searched(deal: Array, stack: Array, table: Array) -> float:
    """1 for a win at first sight. A blind player seldom finds a deep one, least of all with few passes."""
    states, deep_win, undecided = (
        WITH_FEW_PASSES if deal[s.IS_LIMITED] else (STATES_PER_TRIAL, SLOW_WIN, UNDECIDED)
    )
    if s.is_won(deal, stack[0]):
        return 1.0
    for slot in range(len(table)):
        table[slot] = 0
    open_row(deal, stack[0], True, 0)
    outcome, _, left = advance(deal, stack, 0, table, states, True, 0)
    if outcome == WON:
        return deep_win + (1 - deep_win) * left / states
    return undecided if outcome == PAUSED else 0.0


@compiled
def _progress(row: Array) -> float:
    """A little for a loss, by the cards that have left the stock or the places that they were dealt to."""
    return float(0.2 * (count_bits(row[s.HOME] | row[s.UP] & ~row[s.PINNED]) / 52) ** 3)


@compiled
def _run(
    deal: Array,
    row: Array,
    move: int,
    places: Array,
    first: int,
    count: int,
    weights: Array,
    may_draw: bool,
    guess: Array,
    cards: Array,
    stack: Array,
    table: Array,
) -> float:
    score, start = 0.0, stack[0]
    copy_row(deal, guess)
    for trial in range(first, first + count):
        for index in range(len(places)):
            cards[index] = deal[places[index]]
        shuffle(cards, len(places), trial)
        for index in range(len(places)):
            guess[places[index]] = cards[index]
            guess[s.PLACE_OF + cards[index]] = deal[s.PLACE_OF + deal[places[index]]]
        if move == JUST_DRAW:
            copy_row(row[: s.STATE_SIZE], start)
            start[s.WASTE_SIZE] = min(row[s.WASTE_SIZE] + deal[s.DRAW], count_bits(row[s.STOCK]))
        else:
            s.apply(guess, row, move, start)
        if not deal[s.IS_LIMITED]:
            score += _searched(guess, stack, table)
            continue
        if may_draw:  # nobody can plan the first pass
            greedy.play_on(guess, start, weights, start[s.PASSES_LEFT])
        if start[s.PASSES_LEFT] or not may_draw:
            score += _searched(guess, stack, table)
        greedy.play_on(guess, start, weights, 0)
        score += 0.3 if s.is_won(guess, start) else _progress(start)
    return score


class Trials:
    def __init__(self, deal: Array, row: Array, unknown: list[int], may_draw: bool, seed: int) -> None:
        self._deal, self._row, self._may_draw, self._seed = deal, row, may_draw, seed
        self._places = zeros(len(unknown)) + [_place_in(deal, row, card) for card in unknown]
        self._room = (
            zeros(s.DEAL_SIZE),
            zeros(52),
            zeros(STATES_PER_TRIAL + 2, MOVES + s.MOST_MOVES),
            zeros(2048),
        )

    def before_last(self, way: Way) -> Array:
        row = self._row
        for move in way[:-1]:
            take_step(self._deal, row, move, row := zeros(ROW_SIZE))
        return row

    def score(self, way: Way, first: int, count: int) -> float:
        """The sum over `count` trials. The same `first` gives every way the same guesses."""
        how = (greedy.WEIGHTS[int(self._deal[s.DRAW])], self._may_draw, *self._room)
        return _run(self._deal, self.before_last(way), way[-1], self._places, self._seed + first, count, *how)


def _place_in(deal: Array, state: Array, card: int) -> int:
    place = int(deal[s.PLACE_OF + card])
    if state[s.STOCK] >> place & 1 and deal[s.STOCK_ORDER + place] == card:
        return s.STOCK_ORDER + place
    column = s.COLUMN_CARDS + 8 * place
    return column + int(deal[column : column + 8].tolist().index(card))
