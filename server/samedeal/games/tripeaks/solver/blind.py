"""TriPeaks without peeking: list the runs that lead to a new card, and try each on guesses at the rest."""

from collections.abc import Iterator

from samedeal.games.tripeaks.rules import STOCK, WASTE, TriPeaks
from samedeal.games.tripeaks.solver.solving import COVERS, best_line, fits
from samedeal.rules.cards import RANK, CardSet
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver import places
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit, mixed, zeros
from samedeal.solver.halving import best_choice
from samedeal.solver.layers import PLACES
from samedeal.solver.places import FIRST_IN_STOCK, guess_ranks, uncovered

TRIALS = {"easy": 6, "medium": 60, "hard": 3000}
_WIN, _FOR_PLAYING = 20, 0.3  # in places


@compiled
def _run_from(ranks: Array, free: int, place: int) -> int:
    """How many cards in sight can follow each other from there, if the first that fits is always taken."""
    length, others = 0, free
    while others:
        other = lowest_bit(others)
        others &= others - 1
        if fits(ranks[other], ranks[place]):
            free ^= 1 << other
            length, place, others = length + 1, other, free
    return length


@compiled
def _try(
    covers: Array, ranks: Array, unknown: Array, room: Array, state: Array, first: int, count: int
) -> int:
    """Plays to the end, each time the card that leads on furthest or turns the most."""
    guessed, total = room[0], 0
    for trial in range(first, first + count):
        guess_ranks(ranks, unknown, room[1], trial, guessed)
        left, at = state[0], state[1]
        top, free = guessed[at - 1] if state[2] < 0 else state[2], uncovered(covers, left)
        while left:
            chosen, best, others = -1, -1, free
            while others:
                place = lowest_bit(others)
                others &= others - 1
                if fits(guessed[place], top):
                    worth = 3 * _run_from(guessed, free ^ 1 << place, place)
                    worth += 2 * count_bits(uncovered(covers, left ^ 1 << place))
                    worth = 8 * worth + mixed(64 * trial + place) % 8
                    chosen, best = (place, worth) if worth > best else (chosen, best)
            if chosen >= 0:
                left ^= 1 << chosen
                top, free = guessed[chosen], uncovered(covers, left)
            elif at < len(ranks):
                top, at = guessed[at], at + 1
            else:
                break
        total += _WIN * (left == 0) - count_bits(left)
    return total


def _ways(rules: TriPeaks, start: Position) -> Iterator[tuple[list[Move], Position]]:
    """Each ends with a card that turns up, with a draw, or where nothing more can be done."""
    waiting, seen = [(list[Move](), start)], set[object]()
    for line, position in waiting:
        goes_on = position.unshown == start.unshown and not rules.is_won(position)
        legal = rules.legal(position) if goes_on else []
        if line and not legal:
            yield line, position
        for move in legal:
            after = rules.after(position, move)
            if (table := (after.piles[WASTE + 1 :], RANK[after.piles[WASTE][-1]], move == DRAW)) not in seen:
                seen.add(table)
                waiting.append(([*line, move], after))


def plan(
    rules: TriPeaks, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    if not unseen:
        return best_line(rules, position)
    cards = places.cards_in(position, position.piles[STOCK][::-1])
    ranks, unknown, room = places.ranks_of(cards), places.unknown_in(cards, unseen), zeros(2, len(cards))
    ways = sorted(_ways(rules, position), key=lambda way: -way[1].home)

    def score(choice: int, first: int, count: int) -> float:
        line, after = ways[choice]
        state, has_drawn = zeros(3), line[-1] == DRAW
        state[0], state[1] = places.bits_of(places.cards_in(after, ())) & PLACES, FIRST_IN_STOCK + has_drawn
        state[2] = -1 if has_drawn else RANK[after.piles[WASTE][-1]]
        # People distrust a hint that passes a card by, so that has to be clearly better.
        leaning = _FOR_PLAYING * count * (after.home - position.home > 0) * is_natural
        return _try(COVERS, ranks, unknown, room, state, seed + first, count) + leaning

    return ways[best_choice(len(ways), trials, score)][0] if ways else []
