"""A line of moves, as the frames of a replay and as steps in words."""

from samedeal.language.catalogues import Language
from samedeal.language.sentences import worded
from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.secrecy import TABLE
from samedeal.rules.advice import advice_of
from samedeal.rules.position import Move
from samedeal_protocol import answers


def frames_of(fork: Game, line: list[Move]) -> list[answers.Frame]:
    frames, before = [], fork._replace(status="playing")
    for move in line:
        after = before.after(move, before.last_at)
        frames.append(view.frame_view(after, move, before, TABLE))
        before = after
    return frames


def steps_of(fork: Game, line: list[Move], language: Language) -> list[answers.Step]:
    advice = advice_of(rules := fork.header.rules)
    plays = advice.plays(fork.position, line)
    return [{**worded(advice.instruction(play), language, rules), "moves": play.draws + 1} for play in plays]
