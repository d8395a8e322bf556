"""Plain Calculation: decide which foundation each card is for, and put it where it is least in the way.

It plans that much, since its grades are only of use if it wins a fair share of random deals.
"""

from functools import cache

import numpy as np

from samedeal.games.calculation.rules import STOCK, Calculation
from samedeal.games.calculation.solver import odds
from samedeal.games.calculation.solver import state as s
from samedeal.games.calculation.solver.search import TURNED
from samedeal.games.calculation.solver.translation import encode, write_out
from samedeal.rules.cards import RANK
from samedeal.rules.position import Position
from samedeal.solver.compiled import Array, compiled, copy_row, lowest_bit, mixed, zeros
from samedeal.solver.plain import OVERLOOKS_ONE_IN, Played, slip_seed

_NO_WAY = 1e300


@compiled
def _play(
    row: Array, cards: Array, on_piles: int, must_play: bool, weights: Array, slips: int, room: Array
) -> int:
    """Writes each card's slot and pile to `room[2]` and `room[3]`, and returns how many found a place."""
    child, best = room[0], room[1]
    for step in range(len(cards)):
        slots, lies_on, least = s.SLOTS_OF[cards[step, 0]] & ~row[s.TAKEN], cards[step, 1], _NO_WAY
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            for pile in range(s.DIRECT + 1):
                if lies_on in (TURNED, pile) and s.may_place(row, slot, pile, lies_on == TURNED, must_play):
                    copy_row(row, child)
                    s.place(child, slot, pile)
                    if step + 1 >= on_piles:
                        s.play_all(child)
                    strain = s.strain(child, s.UNKNOWN_ORDER, weights)
                    if (
                        slips
                        and pile != s.DIRECT
                        and mixed(slips + 512 * step + 8 * slot + pile) % OVERLOOKS_ONE_IN == 0
                    ):
                        strain += 1e9
                    if strain < least:
                        least, room[2, step], room[3, step] = strain, slot, pile
                        copy_row(child, best)
        if least == _NO_WAY:
            return step
        copy_row(best, row)
    return len(cards)


@cache
def _taste(player: int, must_play: bool) -> Array:
    """Half of the players go by the odds of each foundation, and half by a simpler rule that wins less."""
    usual = np.array(s.STRONGEST[must_play] if player % 4 < 2 else s.BLIND)
    return usual * np.random.default_rng(player).uniform(0.9, 1.1, len(usual))


@cache
def _room_for_weights() -> Array:
    """The table of odds follows the weights, and is too large to copy for each player."""
    return np.concatenate((np.zeros(s.ODDS), odds.table()))


def play(rules: Calculation, start: Position, player: int) -> Played:
    weights, taste = _room_for_weights(), _taste(player, rules.must_play)
    weights[: len(taste)] = taste
    row, in_sight, _ = encode(start, with_stock=False)
    to_come = np.full((len(start.piles[STOCK]), 2), TURNED)
    to_come[:, 0] = [RANK[card] for card in reversed(start.piles[STOCK])]
    cards = np.concatenate((in_sight, to_come))
    room, on_piles = zeros(4, s.STATE_SIZE), int((cards[:, 1] != TURNED).sum())
    placed = _play(row, cards, on_piles, rules.must_play, weights, slip_seed(player), room)
    choices = list(zip(*room[2:, :placed].tolist(), strict=True))
    return Played(placed == len(cards), write_out(start, choices) if placed >= on_piles else [])
