"""Plain TriPeaks: play any card that fits, and else draw. Some prefer a card that another can follow."""

from random import Random

from samedeal.games.tripeaks.rules import SOURCE, TriPeaks
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver.plain import Played, take_first_useful


def play(rules: TriPeaks, start: Position, player: int) -> Played:
    habits = Random(f"habits {player}")
    sees_runs, for_low_cards = habits.random() < 0.5, habits.choice((-0.1, 0, 0.1))

    def useful(position: Position, legal: list[Move], chance: Random) -> list[Move]:
        moves = [move for move in legal if move != DRAW]
        leading_on = rules.follow_ups(position) if sees_runs and len(moves) > 1 else {}
        return sorted(
            moves, key=lambda move: (move not in leading_on, chance.random() - for_low_cards * SOURCE[move])
        )

    return take_first_useful(rules, start, player, useful)
