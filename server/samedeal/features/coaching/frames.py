"""A line of moves, as frames of a replay."""

from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.secrecy import TABLE
from samedeal.rules.position import Move
from samedeal_protocol import answers


def frames_of(fork: Game, line: list[Move]) -> list[answers.Frame]:
    frames, before = [], fork._replace(status="playing")
    for move in line:
        after = before.after(move, before.last_at)
        frames.append(view.frame_view(after, move, before, TABLE))
        before = after
    return frames
