"""The solvers and the hints of TriPeaks, Pyramid and Spider.

Set DEALS to a folder with longer lists than those in tests/data.
"""

import json
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from bench.rig import Figure
from samedeal.games import rules_from
from samedeal.rules.layouts import deck_of
from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, jobs, plain
from samedeal.solver.solving import replay

FOLDER = Path(os.environ.get("DEALS", Path(__file__).parents[1] / "tests/data"))
SPIDER_DEALS, SHORTENED, HINTED = 200, 30, 400
TRIPEAKS, PYRAMID = (rules_from({"game": game}) for game in ("tripeaks", "pyramid"))
SPIDERS = {suits: rules_from({"game": "spider", "suits": suits}) for suits in (1, 2, 4)}


def _labelled(rules: Solitaire) -> list[tuple[dict[str, Any], Position]]:
    deals = map(json.loads, (FOLDER / f"{rules.game}.jsonl").read_text().splitlines())
    return [(deal, rules.deal(deck_of(rules, deal["layout"]))) for deal in deals]


def _short(rules: Solitaire, start: Position) -> int:
    return len(jobs.timed_solve(rules, start, 1, short=True)[0].line or ())


async def places() -> list[Figure]:
    figures = []
    for rules in (TRIPEAKS, PYRAMID):
        deals = _labelled(rules)
        solved = [(deal["winnable"], *jobs.timed_solve(rules, start, 1)) for deal, start in deals]
        decided = mean(verdict.winnable is not None for _, verdict, _ in solved)
        wrong = sum(verdict.winnable not in (None, label) for label, verdict, _ in solved)
        lost, ms = sum(verdict.winnable is False for _, verdict, _ in solved), [ms for *_, ms in solved]
        figures += [
            Figure(
                f"{rules.title}: decided in 1 s, of {len(deals)}", f"{decided:.1%}", "98%", decided >= 0.98
            ),
            Figure("  lost; against the label", f"{lost}; {wrong}", "none against", not wrong),
            Figure("  CPU: mean; median; worst", f"{mean(ms):.1f}; {median(ms):.1f}; {max(ms):.0f} ms"),
        ]
    ratios = [_short(PYRAMID, start) / deal["fewest_moves"] for deal, start in deals if deal["winnable"]]
    words = f"{median(ratios):.3f}; {max(ratios):.3f}"
    return [
        *figures,
        Figure("  short, to the fewest moves: median; worst", words, "1.02", median(ratios) <= 1.02),
    ]


async def spider() -> list[Figure]:
    figures = []
    for (suits, rules), target in zip(SPIDERS.items(), (1, 0.98, 0.8), strict=True):
        starts = [rules.deal_seed(f"bench {number}") for number in range(SPIDER_DEALS)]
        verdicts, ms = zip(*(jobs.timed_solve(rules, start, 5) for start in starts), strict=True)
        won = mean(bool(verdict.winnable) for verdict in verdicts)
        moves = median(_short(rules, start) for start in starts[:SHORTENED])
        figures += [
            Figure(
                f"Spider, {suits} suits: won in 5 s, of {len(starts)}",
                f"{won:.1%}",
                f"{target:.0%}",
                won >= target,
            ),
            Figure("  CPU: median; worst", f"{median(ms):.0f}; {max(ms):.0f} ms"),
            Figure("  the median short win, in 1 s", f"{moves:.0f} moves"),
        ]
    return figures


def _hinted(rules: Solitaire, number: int) -> tuple[bool, bool, float]:
    """Whether the hints win, whether a plain player does, and the slowest hint."""
    jobs.warm_all(rules)
    at = start = rules.deal_seed(f"bench {number}")
    slowest_s = 0.0
    while not rules.is_won(at):
        began = time.process_time()
        line = blind.plan(rules, at, at.unshown, "hard", is_natural=True)
        slowest_s = max(slowest_s, time.process_time() - began)
        if not line:
            break
        at = replay(rules, at, line)[-1]
    return rules.is_won(at), plain.play(rules, start, number).won, slowest_s


async def other_hints() -> list[Figure]:
    figures = []
    with ProcessPoolExecutor() as pool:
        for rules in (TRIPEAKS, PYRAMID, *SPIDERS.values()):
            hinted, plainly, seconds = zip(*pool.map(partial(_hinted, rules), range(HINTED)), strict=True)
            name, ms = " ".join(map(str, rules.play.values())), 1000 * max(seconds)
            figures += [
                Figure(
                    f"{name}: won by hints; by a plain player", f"{mean(hinted):.0%}; {mean(plainly):.0%}"
                ),
                Figure("  the slowest hint", f"{ms:.0f} ms", "200 ms", ms < 200),
            ]
    return figures
