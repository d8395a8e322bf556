"""How well puzzles rate five players. It is seeded, and uses real puzzles with the server's rating code."""

import math
from random import Random
from statistics import correlation, mean

from bench.rig import Figure
from samedeal.games import rules_from
from samedeal.model.rating import NEW_PUZZLE_SIGMA, POINTS_PER_MU, Rating, after_puzzle, puzzle_level_for
from samedeal.solver import blind, puzzles
from samedeal.solver.verdict import FoundPuzzle

SITES, PLAYERS, EACH = 200, 5, 30
SKILL = 250 / POINTS_PER_MU
"""Its standard deviation, as in `ratings`."""
MISJUDGED, LUCK = 3.0, 5.0
"""How far a puzzle's true level is from its first guess, and the lead in skill that makes the odds e to 1."""


def _found() -> list[FoundPuzzle]:
    found = []
    for game, games in (("tripeaks", 200), ("pyramid", 400), ("klondike", 30), ("freecell", 30)):
        rules = rules_from({"game": game})
        for number in range(games):
            start = rules.deal_seed(f"puzzle {number}")
            line = blind.whole_line(rules, start, "easy", is_natural=True)
            found.append(puzzles.find(rules, start, line, Random(number).uniform(12, 32)))
    return [puzzle for puzzle in found if puzzle]


def _site(guesses: list[float], chance: Random) -> tuple[float, list[float]]:
    """The correlation of rating with skill, and the share that each player solved."""
    levels = chance.sample(guesses, 120)
    truths, rated = (
        [chance.gauss(level, MISJUDGED) for level in levels],
        [Rating(one, NEW_PUZZLE_SIGMA) for one in levels],
    )
    skills, players = [chance.gauss(Rating().mu, SKILL) for _ in range(PLAYERS)], [Rating()] * PLAYERS
    unmet, solved = [set(range(len(levels))) for _ in players], [0] * PLAYERS
    for _ in range(EACH):
        for player, skill in enumerate(skills):
            level = puzzle_level_for(players[player])
            unmet[player].remove(chosen := min(unmet[player], key=lambda one: abs(rated[one].mu - level)))
            is_solved = chance.random() < 1 / (1 + math.exp((truths[chosen] - skill) / LUCK))
            mine, its = after_puzzle(players[player], rated[chosen], is_solved)
            players[player], rated[chosen] = players[player].after(mine), rated[chosen].after(its)
            solved[player] += is_solved
    return correlation(skills, [player.mu for player in players]), [count / EACH for count in solved]


async def puzzle_ratings() -> list[Figure]:
    found = _found()
    fits, shares = zip(
        *(_site([one.level for one in found], Random(site)) for site in range(SITES)), strict=True
    )
    every = [share for site in shares for share in site]
    return [
        Figure(
            f"Of {len(found)} puzzles, the obvious first move fails in",
            f"{mean(one.is_a_trap for one in found):.0%}",
        ),
        Figure(
            f"Rating with skill after {EACH}, the mean of {SITES} sites",
            f"{mean(fits):.2f}",
            "0.85",
            mean(fits) >= 0.85,
        ),
        Figure("Solved", f"{mean(every):.0%}", "60 to 80%", 0.6 <= mean(every) <= 0.8),
        Figure("  players who are within that", f"{mean(0.6 <= share <= 0.8 for share in every):.0%}"),
    ]
