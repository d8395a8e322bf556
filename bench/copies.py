"""How often an honest win is held as a copy, and how often a copy is, on boards of simulated players."""

import os
import random
import time
from collections import Counter, defaultdict
from functools import reduce
from itertools import count
from typing import NamedTuple

from bench import simulated
from bench.rig import Figure
from samedeal.model.copies import GAMES_PER_MARK, LEADERS, TYPICAL_RUNS, Earlier, Line, find_copy
from samedeal.model.daily import CHALLENGES
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.settings import Settings
from samedeal.solver import blind, grading, solving

DEALS = int(os.environ.get("COPIED_DEALS", 10))
PLAYERS, FAMILY, COPIES = 200, 5, 20
_PLACES = Settings.model_fields["places_checked_for_copies"].default


class Attempt(NamedTuple):
    line: Line
    is_won: bool
    seconds: float


class Board:
    """It picks the games to compare as features/copies does, but from memory."""

    def __init__(self, rules: Solitaire, references: list[Earlier]) -> None:
        self._rules = rules
        self._references = references
        self.wins: list[Attempt] = []
        self._marked: dict[int, list[Attempt]] = defaultdict(list)

    def add(self, attempt: Attempt) -> None:
        for mark in attempt.line.marks:
            self._marked[mark].append(attempt)
        if attempt.is_won:
            self.wins = sorted([*self.wins, attempt], key=lambda one: one.seconds)

    def holds(self, win: Attempt) -> bool:
        quicker = sum(one.seconds <= win.seconds for one in self.wins)
        shorter = sum(len(one.line.moves) <= len(win.line.moves) for one in self.wins)
        if min(quicker, shorter) >= _PLACES:
            return False
        alike = [one for mark in win.line.marks for one in self._marked[mark][-GAMES_PER_MARK:]]
        others = {id(one): one for one in (*alike, *self.wins[:LEADERS])}.values()
        earlier = [Earlier(one.line, "attempt", True, _beats(win, one)) for one in others]
        return find_copy(self._rules, win.line, [*earlier, *self._references]) is not None


def _beats(win: Attempt, other: Attempt) -> bool:
    return not other.is_won or win.seconds < other.seconds or len(win.line.moves) < len(other.line.moves)


def _one_deal(rules: Solitaire, start: Position, chance: random.Random, tally: Counter[str]) -> None:
    def attempt(moves: list[Move], seconds: float) -> Attempt:
        line = Line.of(rules, start, [(move, 0) for move in moves])
        return Attempt(line, rules.is_won(reduce(rules.after, moves, start)), seconds)

    def judge(name: str, board: Board, win: Attempt) -> None:
        tally[name] += 1
        tally[f"{name} held"] += board.holds(win)

    own = {
        "solver": solving.solve(rules, start, 10).line or [],
        "hints": blind.whole_line(rules, start, "hard", 0, True),
    }
    references = [
        Earlier.of_site(rules, start, "solver", own["solver"]),
        Earlier.of_site(rules, start, "hints", own["hints"]),
    ]
    for strength, seed, is_natural in TYPICAL_RUNS:
        run = blind.whole_line(rules, start, strength, seed, is_natural and bool(start.unshown))
        references.append(Earlier.of_site(rules, start, "typical", run))
    board, family = Board(rules, references), Board(rules, references)
    for number in range(PLAYERS):
        moves = simulated.play(rules, start, chance.choice(simulated.STYLES), 100 + number)
        played = attempt(moves, len(moves) * chance.lognormvariate(0.5, 0.4))
        family = family if number % FAMILY else Board(rules, references)
        for name, each in (("honest", board), ("family", family)):
            if played.is_won:
                judge(name, each, played)
            each.add(played)
    for source in chance.sample(board.wins, min(COPIES, len(board.wins))):
        copy = attempt(simulated.disguised(rules, start, source.line.moves, chance), 0)
        began = time.process_time()
        judge("copy", board, copy)
        tally["check us"] += round(1e6 * (time.process_time() - began))
        judge("exact", board, source._replace(seconds=0))
    for name, moves in own.items():
        if attempt(moves, 0).is_won:
            judge(name, board, attempt(simulated.disguised(rules, start, moves, chance), 0))


async def copies() -> list[Figure]:
    figures = []
    for challenge, rules in CHALLENGES.items():
        tally, chance = Counter[str](), random.Random(1)
        seeds = (seed for number in count() if grading.grade(rules, seed := f"board {number}"))
        for _ in range(DEALS):
            _one_deal(rules, rules.deal_seed(next(seeds)), chance, tally)
        held = {name: f"{tally[f'{name} held']:,} of {tally[name]:,}" for name in tuple(tally)}
        is_fair, is_strict = (
            1000 * tally["honest held"] <= tally["honest"],
            tally["copy held"] >= 0.95 * tally["copy"],
        )
        figures += [
            Figure(f"{challenge}: honest wins held", held["honest"], "1 in 1,000", is_fair),
            Figure(f"  the same players, on boards of {FAMILY}", held["family"]),
            Figure("  disguised copies held", held["copy"], "95%", is_strict),
            Figure("  exact copies held", held["exact"]),
            Figure(
                "  disguised copies of the solver; of the hints", f"{held['solver']}; {held.get('hints')}"
            ),
            Figure("  comparing one win", f"{tally['check us'] / tally['copy'] / 1000:.0f} ms"),
        ]
    return figures
