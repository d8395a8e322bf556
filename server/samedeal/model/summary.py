"""What an ended game comes to, apart from its header and its log."""

from typing import NamedTuple

from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.result import Result


class Summary(NamedTuple):
    home: int
    elapsed_ms: int
    goal: int
    moves: int
    seq: int
    has_moved: bool
    ended_at: int

    @classmethod
    def of(cls, game: Game) -> "Summary":
        return cls(*game.result, game.moves, game.seq, game.has_moved, game.last_at)


def summarise(games: list[tuple[Header, bytes, tuple[Result, int, int] | None]]) -> list[Summary | None]:
    """Returns None for an open game. One whose result, moves and seq are given is not replayed."""
    summaries: list[Summary | None] = []
    for header, written, known in games:
        if known:
            result, moves, seq = known
            summaries.append(Summary(*result, moves, seq, seq > 1, _ended_at(header, written)))
        else:
            game = replay(header, written)
            summaries.append(Summary.of(game) if game.ended else None)
    return summaries


def _ended_at(header: Header, written: bytes) -> int:
    return header.dealt_at + sum(wait_ms for _, wait_ms in log.entries(written))


def replay(header: Header, written: bytes) -> Game:
    game = Game.dealt(header)
    for _, later in game.continued(written):
        game = later
    return game
