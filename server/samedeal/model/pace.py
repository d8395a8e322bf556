"""Whether a result came faster than a person can play.

Only the whole way from the deal to the result is judged, never the gap between two moves. Moves held up by a
bad connection arrive together, but the clock ran while they waited.
"""

from samedeal.model import log
from samedeal.model.game import Game

FEWEST_JUDGED = 15
_QUICK_EVENTS = ("s-w", "w-s", log.UNDO)  # a finger can drum on one spot
_QUICK_PER_MOVE = 3


def is_too_fast(game: Game, least_move_ms: int) -> bool:
    moves = quick = 0
    for event, at in game.timed_events():
        if at > game.result.elapsed_ms or event in (log.RESIGN, log.TIMEOUT):
            break
        quick += event in _QUICK_EVENTS
        moves += event not in _QUICK_EVENTS
    least_ms = least_move_ms * (moves + quick / _QUICK_PER_MOVE)
    return moves >= FEWEST_JUDGED and game.result.elapsed_ms < least_ms
