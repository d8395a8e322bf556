"""Plain Pyramid: take any king or pair, and else draw. Most take the pyramid's own pairs first."""

from random import Random

from samedeal.games.pyramid.rules import P1, TAKES, Pyramid
from samedeal.rules.position import Move, Position
from samedeal.solver.plain import Played, take_first_useful


def play(rules: Pyramid, start: Position, player: int) -> Played:
    habits = Random(f"habits {player}")
    for_places, pairs_off_the_stock = habits.choice((0, 1, 1)), habits.random() < 0.5

    def useful(position: Position, legal: list[Move], chance: Random) -> list[Move]:
        places = {move: sum(pile >= P1 for pile in TAKES[move]) for move in legal if move in TAKES}
        moves = [move for move in places if move != "s+w" or pairs_off_the_stock]
        return sorted(moves, key=lambda move: chance.random() - for_places * places[move])

    return take_first_useful(rules, start, player, useful)
