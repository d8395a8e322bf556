"""Whether a result came faster than a person can play.

Only the whole way from the deal to the result is judged, never the gap between two moves. Moves held up by a
bad connection arrive together, but the clock ran while they waited.
"""

from itertools import islice

from samedeal.model import log
from samedeal.model.game import Game

FEWEST_JUDGED = 15
_QUICK_EVENTS = ("s-w", "w-s", log.UNDO)  # a finger can drum on one spot
_QUICK_PER_MOVE = 3


def is_too_fast(game: Game, least_move_ms: int) -> bool:
    judged = moves = quick = 0
    for event, at in game.timed_events():
        if at > game.result.elapsed_ms or event in (log.RESIGN, log.TIMEOUT):
            break
        judged += 1
        quick += event in _QUICK_EVENTS
        moves += event not in (*_QUICK_EVENTS, log.PAUSE)

    def is_under(paid_moves: int) -> bool:
        return game.result.elapsed_ms < least_move_ms * (paid_moves + quick / _QUICK_PER_MOVE)

    # Counting the automatic moves takes a replay, so it is left until it can matter.
    return moves >= FEWEST_JUDGED and is_under(moves) and is_under(moves - _automatic(game, judged))


def _automatic(game: Game, events: int) -> int:
    """How many of the first events a page may have made by itself, which takes a person no time."""
    before, rules, count = Game.dealt(game.header), game.header.rules, 0
    for event, after in islice(before.continued(game.log), events):
        position = before.position
        count += event == log.FINISH or (
            "-f" in event and event in rules.safe(position, rules.legal(position))
        )
        before = after
    return count
