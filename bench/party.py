"""Seeded parties of eight plain players, with the server's own deals, head starts and standings."""

from collections import Counter
from functools import reduce
from itertools import accumulate, count, islice
from random import Random

from bench.rig import Figure
from samedeal.features.events import party as rules_of_a_party
from samedeal.features.events.standings import Entry, Score, standings
from samedeal.model.daily import CHALLENGES
from samedeal.rules.openings import Openings
from samedeal.solver import grading, head_starts, plain

PARTIES, ROUNDS, ROUND_MS = 200, 5, 180_000
PACES_MS = {str(player): 1200 + 2400 * player / 7 for player in range(8)}
GRADES = (1, 2, 3)
"""A party asks for the first, and takes the next when the pool has run out."""
RULES = CHALLENGES["tripeaks"]


def _score(number: int, seed: str, opening: list[str], pace_ms: float, chance: Random) -> Score:
    """Each move takes from half to one and a half times the player's pace."""
    position = reduce(RULES.after, opening, RULES.deal_seed(seed))
    moves, score = (
        plain.play(RULES, position, chance.randrange(1000, 9000)).moves,
        Score(number, position.home, 0, ""),
    )
    for move, at in zip(moves, accumulate(pace_ms * chance.uniform(0.5, 1.5) for _ in moves), strict=True):
        position = RULES.after(position, move)
        if at <= ROUND_MS and position.home > score.home:
            score = Score(number, position.home, round(at), "")
    return score


def _figures(deals: list[tuple[str, Openings]], has_head_starts: bool) -> tuple[float, float, Counter[str]]:
    chance, entries = Random(1), {player: Entry(player, False, False, 0) for player in PACES_MS}
    finished, won_by_slower, winners = 0, 0, Counter[str]()
    for _ in range(PARTIES):
        scores: dict[str, list[Score]] = {player: [] for player in PACES_MS}
        rows = standings(entries, scores, 0, ())
        for number, (seed, openings) in enumerate(chance.sample(deals, ROUNDS), 1):
            levels = rules_of_a_party.head_starts(rows) if has_head_starts else {}
            for player, pace_ms in PACES_MS.items():
                opening = [move for move, _ in openings.of(levels.get(player))]
                scores[player].append(_score(number, seed, opening, pace_ms, chance))
            rows = standings(entries, scores, number, ())
            finished += scores["7"][-1].home == RULES.goal
            won_by_slower += any(row.places[-1] == 1 and row.player >= "4" for row in rows)
        winners[rows[0].player] += 1
    return finished / PARTIES / ROUNDS, won_by_slower / PARTIES / ROUNDS, winners


async def party() -> list[Figure]:
    seeds = (f"party {number}" for number in count())
    easy = (seed for seed in seeds if grading.grade_position(RULES, RULES.deal_seed(seed), GRADES))
    found = ((seed, head_starts.find(RULES, RULES.deal_seed(seed))) for seed in easy)
    deals = list(islice(((seed, openings) for seed, openings in found if openings), 40))
    (finished, slower, winners), level = _figures(deals, True), _figures(deals, False)
    shares = ", ".join(f"{winners[player] / PARTIES:.0%}" for player in PACES_MS)
    return [
        Figure(
            "The slowest finishes", f"{finished:.0%} (begun level: {level[0]:.0%})", "70%", finished >= 0.7
        ),
        Figure(
            "Rounds that the slower half wins",
            f"{slower:.0%} (begun level: {level[1]:.0%})",
            "25%",
            slower >= 0.25,
        ),
        Figure(
            "Parties won, from the quickest player",
            shares,
            "the first",
            max(PACES_MS, key=winners.__getitem__) == "0",
        ),
    ]
