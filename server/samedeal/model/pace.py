"""Whether a result came faster than a person can play.

Only the whole way from the deal to the result is judged, never the gap between two moves. Moves held up by a
bad connection arrive together, but the clock ran while they waited.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from samedeal.model import log
from samedeal.model.game import Game

FEWEST_JUDGED = 15
_QUICK_PER_MOVE = 3


def is_too_fast(game: Game, limit_ms: int) -> bool:
    least_move_ms, quick_events = (
        game.header.rules.pace * limit_ms,
        (*game.header.rules.quick_moves, log.UNDO),
    )
    times, moves, quick = [0], 0, 0
    for event, at in islice(game.timed_events(), game.header.head_start, None):
        if at > game.result.elapsed_ms or event in (log.RESIGN, log.TIMEOUT):
            break
        times.append(at)
        quick += event in quick_events
        moves += event not in (*quick_events, log.PAUSE)
    spare_ms = game.result.elapsed_ms - least_move_ms * (moves + quick / _QUICK_PER_MOVE)
    if moves < FEWEST_JUDGED or spare_ms >= 0:  # Finding the automatic moves takes a replay.
        return False
    # An automatic move may be as quick as it likes. But the time that it did take was not the hand's.
    waits = (later - earlier for earlier, later in pairwise(times))
    automatic = (wait for wait, is_automatic in zip(waits, _automatic(game), strict=False) if is_automatic)
    return spare_ms + sum(max(0, least_move_ms - wait) for wait in automatic) < 0


def _automatic(game: Game) -> Iterator[bool]:
    """For each event, whether a page may have made it by itself."""
    before, rules = Game.dealt(game.header), game.header.rules
    for event, after in before.continued(game.log):
        position = before.position
        if after.seq > game.header.head_start:
            yield event == log.FINISH or event in rules.safe(position, rules.legal(position))
        before = after
