"""Whether a win follows an earlier line on its deal.

Likeness alone proves little, since many deals leave one sensible way to play. So a choice that two lines
share counts by how unlikely it was: by how many options there were, and by what other lines chose there.
"""

import math
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import Literal, NamedTuple
from zlib import crc32

from samedeal.model.fingerprint import card_numbers
from samedeal.model.game import Game
from samedeal.rules.position import CELLS, FOUNDATIONS, PARTS, STOCK, Move, Position
from samedeal.rules.solitaire import Solitaire

TYPICAL_RUNS = tuple(
    (strength, seed, seed % 2 == 0)
    for strength, runs in (("easy", 6), ("medium", 6), ("hard", 2))
    for seed in range(1, runs + 1)
)
"""The blind player's runs that stand in for a crowd: strength, seed, and whether it is natural."""
LEADERS, GAMES_PER_MARK = 10, 4
"""A win is compared with so many from the top of the board, and so many of the latest for each mark."""
_ENOUGH = {"hidden cards": [(50, 0)], "a game": [(35, 0), (20, 85)], "the solver": [(25, 75), (20, 85)]}
"""Evidence and percent of choices shared. Few honest wins reach any of these, in bench/copies.py."""
_KEPT_BY_A_COPY = 0.7
"""The share of its source's choices that a disguised copy is taken to keep."""
_MOST_ALIKE = 0.6
_SOURCES_WEIGHED = 3
_MOST_OPTIONS = 6  # Of any more, most are moves that nobody would make.
_MARKS, _FEWEST_MARKED = 12, 20
_CELL, _EMPTY = 100, 101

SourceKind = Literal["attempt", "retry", "solver", "hints"]
Play = tuple[int, int]
"""A card and what it is put on. One free cell is as good as another, and so is one empty column."""


class Line(NamedTuple):
    """The plays that stand. Draws and cards that go home are left out, since a page makes many by itself."""

    moves: list[Move]
    """All of them."""
    plays: list[Play]
    made_at: list[int]
    positions: list[Position]
    """Before each play."""

    @classmethod
    def of(cls, rules: Solitaire, position: Position, moves: Iterable[tuple[Move, int]]) -> "Line":
        line, numbers = cls([], [], [], []), card_numbers(position)
        for move, at in moves:
            if _is_play(move):
                source, target, count = PARTS[move]
                top = position.piles[target][-1:]
                onto = numbers[top[0]] if top else _CELL if target in CELLS else _EMPTY
                line.plays.append((numbers[position.piles[source][-count]], onto))
                line.made_at.append(at)
                line.positions.append(position)
            line.moves.append(move)
            position = rules.after(position, move)
        return line

    @classmethod
    def of_game(cls, game: Game) -> "Line":
        rules = game.header.rules
        return cls.of(rules, game.header.deal.position(rules), game.standing_moves())

    @property
    def choices(self) -> list[tuple[Play, Play]]:
        """Each play, with the one before it."""
        return list(pairwise(self.plays))

    @property
    def marks(self) -> list[int]:
        """A few of its choices. They are picked by their hash, so a copy picks many of the same."""
        hashes = {crc32(repr(choice).encode()) for choice in self.choices}
        return sorted(hashes)[:_MARKS] if len(hashes) >= _FEWEST_MARKED else []


class Copy(NamedTuple):
    """The line that a held game follows."""

    kind: SourceKind
    source: str | None
    player: str | None
    line: str
    shared_percent: int


class Earlier(NamedTuple):
    line: Line
    kind: SourceKind
    is_independent: bool
    """It is taken for honest play, which shows what is likely."""
    may_be_source: bool
    game: str | None = None
    player: str | None = None

    @property
    def is_game(self) -> bool:
        return self.kind in ("attempt", "retry")

    @classmethod
    def of_site(
        cls, rules: Solitaire, start: Position, kind: Literal["solver", "hints", "typical"], moves: list[Move]
    ) -> "Earlier":
        line = Line.of(rules, start, [(move, 0) for move in moves])
        return cls(line, "solver", True, False) if kind == "typical" else cls(line, kind, False, True)


def find_copy(rules: Solitaire, win: Line, earlier: Sequence[Earlier]) -> Copy | None:
    if len(win.plays) < 2:
        return None
    has_hidden_cards = bool(win.positions[0].unshown)
    options = [_options(rules, position) for position in win.positions[1:]]
    crowd = [(one, set(one.line.choices), set(one.line.plays[:-1])) for one in earlier if one.is_independent]

    def evidence(source: Earlier, shared: list[int]) -> float:
        """The log of how much likelier the win is as a copy of `source` than as honest play."""
        theirs, choices = set(source.line.choices), win.choices

        def shows_what_is_likely(one: Earlier, chosen: set[tuple[Play, Play]]) -> bool:
            if has_hidden_cards:
                return one is not source
            # With every card open, a line that is very like the source is one more copy of it.
            return len(chosen & theirs) < _MOST_ALIKE * len(chosen) and (source.is_game or one.is_game)

        others = [(chosen, came_to) for one, chosen, came_to in crowd if shows_what_is_likely(one, chosen)]
        total = (len(choices) - len(shared)) * math.log(1 - _KEPT_BY_A_COPY)
        for index in shared:
            choice = choices[index]
            agreed = sum(choice in chosen for chosen, _ in others) + 1 / options[index]
            chance = agreed / (sum(choice[0] in came_to for _, came_to in others) + 1)
            total += math.log(_KEPT_BY_A_COPY / chance + 1 - _KEPT_BY_A_COPY)
        return total

    sources = [(one, _following(win, one.line)) for one in earlier if one.may_be_source]
    for source, shared in nlargest(_SOURCES_WEIGHED, sources, key=lambda found: len(found[1])):
        case = "hidden cards" if has_hidden_cards else "a game" if source.is_game else "the solver"
        weight, percent = evidence(source, shared), round(100 * len(shared) / len(options))
        if any(weight >= least and percent >= least_percent for least, least_percent in _ENOUGH[case]):
            return Copy(source.kind, source.game, source.player, " ".join(source.line.moves), percent)
    return None


def _following(win: Line, source: Line) -> list[int]:
    """The indexes of the win's choices that `source` had made before it."""
    made_at = dict(reversed(list(zip(source.choices, source.made_at[1:], strict=True))))
    return [
        index
        for index, (choice, at) in enumerate(zip(win.choices, win.made_at[1:], strict=True))
        if made_at.get(choice, math.inf) <= at
    ]


def _is_play(move: Move) -> bool:
    source, target, _ = PARTS[move]
    return STOCK not in (source, target) and target not in FOUNDATIONS


def _options(rules: Solitaire, position: Position) -> int:
    moves = (PARTS[move] for move in rules.legal(position) if _is_play(move))
    distinct = {
        (source, count, position.piles[target][-1:], target in CELLS)
        for source, target, count in moves
        if source not in FOUNDATIONS
    }
    return min(_MOST_OPTIONS, max(1, len(distinct)))
