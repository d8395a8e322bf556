"""The blind player and its hints on fresh seeds, and short lines against the published fewest moves."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from bench.rig import Figure
from bench.solver import CALCULATION, CORES, DRAW_1, DRAW_3, share
from samedeal.games import rules_from
from samedeal.model.ids import new_seed
from samedeal.rules.position import is_draw

HINTED_GAMES = 500
PUBLISHED = Path(__file__).parents[1] / "tests/data/fewest-moves.jsonl"


class Played(NamedTuple):
    won: bool
    moves: int
    needless_draws: int
    """Made while a card could be turned."""
    seconds: float


def _play(options: dict[str, Any], is_natural: bool, seed: str) -> Played:
    from samedeal.solver import blind, jobs

    rules = rules_from(options)
    jobs.warm_all(rules)
    at, moves, draws, seconds = rules.deal_seed(seed), 0, 0, 0.0
    while at.home < 52:
        began = time.process_time()
        line = blind.plan(rules, at, at.unshown, "hard", is_natural=is_natural)
        seconds += time.process_time() - began
        if not line:
            break
        for move in line:
            can_turn = any(rules.after(at, other).down != at.down for other in rules.legal(at))
            draws += can_turn and is_draw(move)
            at, moves = rules.after(at, move), moves + 1
    return Played(at.home == 52, moves, draws, seconds)


def _on_every_core(work: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    with ProcessPoolExecutor(CORES) as pool:
        return list(pool.map(work, items))


def _won(games: list[Played]) -> tuple[float, float, str]:
    """The share, the time for a move, and both in words."""
    won, error = share(sum(game.won for game in games), len(games))
    ms = 1000 * sum(game.seconds for game in games) / sum(game.moves for game in games)
    return won, ms, f"{won:.1f}% ± {error:.1f} of {len(games)} ({ms:.1f} ms a move)"


async def hints() -> list[Figure]:
    figures = []
    for name, options, most_moves in (("draw 1", DRAW_1, 160), ("draw 3", DRAW_3, 140)):
        seeds = [new_seed() for _ in range(HINTED_GAMES)]
        strongest, hinted = (_on_every_core(partial(_play, options, one), seeds) for one in (False, True))
        (best, _, its_words), (won, _, words) = _won(strongest), _won(hinted)
        length = median(game.moves for game in hinted if game.won)
        draws = sum(game.needless_draws for game in hinted) / sum(game.moves for game in hinted)
        figures += [
            Figure(f"The strongest blind player, {name}", its_words),
            Figure("  following hints, on the same deals", words, "within 4", won >= best - 4),
            Figure("  moves in the median win", f"{length:.0f}", str(most_moves), length <= most_moves),
            Figure("  draws while a card could be turned", f"{draws:.1%}", "10%", draws <= 0.1),
        ]
    return figures


async def blind() -> list[Figure]:
    figures = []
    for name, options, count, target in [
        ("draw 3, three passes", DRAW_3 | {"passes": 3}, 300, 22),
        ("draw 1, one pass", DRAW_1 | {"passes": 1}, 600, 4),
        ("Calculation, must_play", CALCULATION, 200, 90),
        ("Calculation", CALCULATION | {"must_play": False}, 200, 97),
    ]:
        won, ms, words = _won(
            _on_every_core(partial(_play, options, False), [new_seed() for _ in range(count)])
        )
        figures.append(
            Figure(f"Blind player, {name}", words, f"{target}%, 50 ms", won >= target and ms <= 50)
        )
    return figures


def _against_published(deal: dict[str, Any]) -> float:
    from samedeal.solver import jobs

    rules, layout = rules_from({"game": deal["game"], "draw": deal["draw"]}), deal["layout"]
    jobs.warm_all(rules)
    start = rules.deal((*(card for column in layout["tableau"] for card in column), *layout["stock"]))
    line = jobs.timed_solve(rules, start, 2, short=True)[0].line
    assert line
    return float((len(line) - line.count("w-s")) / deal["fewest_moves"])  # as they count


async def short() -> list[Figure]:
    ratios = _on_every_core(
        _against_published, [json.loads(line) for line in PUBLISHED.read_text().splitlines()]
    )
    measured, met = (
        f"median {median(ratios):.2f} x, worst {max(ratios):.2f} x",
        median(ratios) <= 1.1 and max(ratios) <= 1.35,
    )
    return [Figure(f"Short lines in 2 s, against {len(ratios)} published", measured, "1.10 x; 1.35 x", met)]
