"""Klondike without peeking: list the ways to see a new card, and try each on guesses at the rest."""

from samedeal.games.klondike.rules import COLUMNS, F1, MOVE, STOCK, WASTE, Klondike
from samedeal.games.klondike.solver import natural, solving
from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.moves import safe_cards
from samedeal.games.klondike.solver.short import shorten
from samedeal.games.klondike.solver.translation import NUMBER, encode_with_effort, write_out
from samedeal.games.klondike.solver.trials import Trials
from samedeal.games.klondike.solver.ways import JUST_DRAW, Way, Ways
from samedeal.rules.cards import BIT, SUIT, CardSet
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver.compiled import mixed
from samedeal.solver.halving import best_choice

TRIALS = {"easy": 0, "medium": 200, "hard": 3000}
TRIALS_PER_CHOICE = 60
_SEARCH_TURNS, _ENDING_WIDTH = 16, 128


def plan(
    rules: Klondike, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    deal, row = encode_with_effort(rules, position)
    may_draw = any(BIT[card] & unseen for card in position.piles[STOCK])
    safe = _safe_move(rules, position, safe_cards(row[s.HOME]))
    if may_draw and rules.passes is None and not is_natural:  # a look through the stock costs nothing
        return [safe or DRAW]
    unknown = [number for card, number in NUMBER.items() if BIT[card] & unseen]
    if len(unknown) < 2 and not may_draw and (line := _win(rules, position, is_natural)):
        return line
    if is_natural and safe:
        return [safe]

    listing = deal.copy()
    listing[s.LEAVES_STOCK] = is_natural
    bits, most = sum(1 << number for number in unknown), (10 if may_draw else 2) + trials // TRIALS_PER_CHOICE
    ways = Ways(listing, row, bits, may_draw, most)
    if not ways.found:
        return _win(rules, position, is_natural) or write_out(rules, position, ways.last_cards_home())[0]

    judge = Trials(deal, row, unknown, may_draw, seed)
    found, biases = (
        natural.weighed(rules, position, deal, row, ways.found) if is_natural else (ways.found, None)
    )

    def score(choice: int, first: int, count: int) -> float:
        return judge.score(found[choice], first, count) + (count * biases[choice] if biases else 0)

    by_whim = mixed(seed + bits) % (1 if may_draw else min(len(found), 2))
    way = found[best_choice(len(found), trials, score) if trials else by_whim]
    if is_natural and rules.passes is None:
        way = natural.with_cards_in_passing(deal, row, way, judge, trials)
    return _line(rules, position, way)


def _line(rules: Klondike, position: Position, way: Way) -> list[Move]:
    line = write_out(rules, position, [move for move in way if move != JUST_DRAW])[0]
    return [*line, DRAW] if way[-1] == JUST_DRAW else line


def _safe_move(rules: Klondike, position: Position, safe: int) -> Move | None:
    """One that turns a card comes first. In draw 3, one from the waste would shift the later draws."""
    piles = position.piles
    sources = sorted(COLUMNS, key=lambda column: not 0 < position.down[column] == len(piles[column]) - 1)
    for source in (*sources, *([WASTE] if rules.draw == 1 else [])):
        for card in piles[source][-1:]:
            move = MOVE[source][F1 + SUIT[card]][1]
            if safe >> NUMBER[card] & 1 and rules.refusal(position, move) is None:
                return move
    return None


def _win(rules: Klondike, position: Position, is_short: bool) -> list[Move]:
    """Bounded by work and not by time, so that the same cards always get the same plan."""
    turns = iter(range(_SEARCH_TURNS))
    line = solving.solve(rules, position, lambda: next(turns, None) is not None).line or []
    return shorten(rules, position, line, lambda: True, _ENDING_WIDTH) if line and is_short else line
