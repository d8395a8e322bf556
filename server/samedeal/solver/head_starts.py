"""Where along the blind player's win a head start ends."""

from samedeal.rules.openings import Openings
from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, plain
from samedeal.solver.solving import replay

SMALL, LARGE = 0.4, 0.62
"""Shares of the line. `./run bench party` shows what they do."""
_PLAYERS, _CUTS, _LEEWAY = 8, 7, 0.07


def find(rules: Solitaire, start: Position) -> Openings | None:
    """None if the blind player loses, or if no plain player can win from near either share."""
    line = blind.whole_line(rules, start, "hard", is_natural=True)
    positions = replay(rules, start, line)
    if not rules.is_won(positions[-1]):
        return None
    # What the Finish button would play is no part of the work.
    length = next(at for at, one in enumerate(positions) if rules.can_finish(one) or rules.is_won(one))

    def cut_near(share: float) -> int | None:
        near = {round(length * (share + _LEEWAY * (2 * step / (_CUTS - 1) - 1))) for step in range(_CUTS)}
        wins = {
            cut: sum(plain.play(rules, positions[cut], player).won for player in range(_PLAYERS))
            for cut in near
            if 0 < cut < length
        }
        best = max(wins, key=lambda cut: (wins[cut], -abs(cut - share * length)), default=None)
        return best if best and wins[best] else None

    large = cut_near(LARGE) or cut_near(0.8)
    small = cut_near(SMALL) or large
    return Openings(tuple(line[:small]), tuple(line[:large])) if small and large else None
