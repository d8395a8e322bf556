"""Pyramid without peeking. Only the stock's order is unknown, and only in the first pass."""

from samedeal.games.pyramid.rules import P1, TAKES, Pyramid
from samedeal.games.pyramid.solver import solving
from samedeal.games.pyramid.solver.solving import COVERS, END, LAST_TIME, next_top, waste_under
from samedeal.rules.cards import KING, CardSet
from samedeal.rules.position import Move, Position, is_draw
from samedeal.solver import layers, places
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit, mixed, zeros
from samedeal.solver.halving import best_choice
from samedeal.solver.layers import PLACES
from samedeal.solver.places import guess_ranks, uncovered

TRIALS = {"easy": 4, "medium": 48, "hard": 2000}
_WIN, _FOR_PLAYING = 20, 0.3  # in places


@compiled
def _try(
    covers: Array, ranks: Array, unknown: Array, room: Array, state: Array, first: int, count: int
) -> int:
    """Plays to the end, each time the pair that clears and uncovers the most places."""
    guessed, total = room[0], 0
    for trial in range(first, first + count):
        guess_ranks(ranks, unknown, room[1], trial, guessed)
        cards, time = state[0], state[1]
        free = uncovered(covers, cards)
        while cards & PLACES and time <= LAST_TIME:
            in_play = free | (1 << (time & END)) & cards | waste_under(cards, time & END)
            chosen, best = 0, 0
            while in_play:
                card, others = lowest_bit(in_play), in_play
                in_play &= in_play - 1
                while others:
                    other = lowest_bit(others)
                    others &= others - 1
                    pair = 1 << card | 1 << other
                    if guessed[card] + guessed[other] * (other != card) == KING and (
                        pair & PLACES or other == card
                    ):
                        worth = (
                            4 * count_bits(pair & PLACES) + count_bits(uncovered(covers, cards ^ pair)) + 1
                        )
                        worth = 8 * worth + mixed(64 * trial + card) % 8
                        chosen, best = (pair, worth) if worth > best else (chosen, best)
            if chosen:
                cards ^= chosen
                time, free = next_top(cards, time), uncovered(covers, cards)
            else:
                time = next_top(cards, time + 1)
        total += _WIN * (cards & PLACES == 0) - count_bits(cards & PLACES)
    return total


def plan(
    rules: Pyramid, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    if not unseen:
        found = layers.search(solving.steps_from(position), trials // 4)
        found = (
            found if found.won else layers.search(solving.steps_from(position, only_wins=False), trials // 4)
        )
        return solving.line_of(rules, position, found)
    cards, legal = solving.cards_of(position), rules.legal(position)
    if len(TAKES.get(legal[0], ())) == 1:  # A king is of no use to any other card.
        return legal[:1]
    ranks, unknown, room = places.ranks_of(cards), places.unknown_in(cards, unseen), zeros(2, len(cards))

    def score(choice: int, first: int, count: int) -> float:
        move, state = legal[choice], zeros(2)
        taken = {position.piles[pile][-1] for pile in TAKES.get(move, ())}
        left, time = places.bits_of([card * (card not in taken) for card in cards]), solving.time_of(position)
        state[:] = left, next_top(left, time + is_draw(move))
        # People distrust a hint that passes a pair by, so that has to be clearly better.
        leaning = _FOR_PLAYING * count * (max(TAKES.get(move, [0])) >= P1) * is_natural
        return _try(COVERS, ranks, unknown, room, state, seed + first, count) + leaning

    return [legal[best_choice(len(legal), trials, score)]]
