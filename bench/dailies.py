"""How often ordinary people win the dailies. It is seeded, and its judges chose none of the deals."""

import datetime
import math
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean

import samedeal
from bench.rig import Figure
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.solver import grading, plain
from samedeal_protocol.fields import ChallengeName

WEEKS = int(os.environ.get("DAILY_WEEKS", 6))
JUDGES = range(grading.PLAYERS * grading.PANELS, grading.PLAYERS * grading.PANELS + 100)
RANDOM_DEALS = 2_000
_MONDAY = datetime.date(2027, 1, 4)


def _judged(challenge: ChallengeName, day: int) -> tuple[float, bool]:
    """The share of the judges who win that day's deal, and whether the hints do."""
    daily = Daily(challenge, _MONDAY + datetime.timedelta(day))
    found = grading.find(daily.rules, f"{challenge} {day}", daily.grades, is_daily=True, seconds=math.inf)
    assert found
    start, options = daily.rules.deal_seed(found[0]), dict(daily.rules.play)
    by_hints = samedeal.play_blind(samedeal.deal(str(options.pop("game")), seed=found[0], **options))  # type: ignore[arg-type]
    return mean(plain.play(daily.rules, start, judge).won for judge in JUDGES), by_hints.won


async def dailies() -> list[Figure]:
    figures = []
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        for challenge, rules in CHALLENGES.items():
            at_random = mean(
                plain.play(rules, rules.deal_seed(f"random {n}"), JUDGES[n % len(JUDGES)]).won
                for n in range(RANDOM_DEALS)
            )
            shares, hints = zip(*pool.map(partial(_judged, challenge), range(7 * WEEKS)), strict=True)
            days = [mean(shares[day::7]) for day in range(7)]
            week, weekend = mean(days), mean(days[5:])
            figures += [
                Figure(f"{challenge}: plain players win random deals", f"{at_random:.0%}"),
                Figure("  the dailies, from Monday", " ".join(f"{day:.0%}" for day in days)),
                Figure("  over a week", f"{week:.1%}", "75%", week >= 0.75),
                Figure("  at the weekend", f"{weekend:.1%}", "40 to 60%", 0.4 <= weekend <= 0.6),
                Figure("  the hints win", f"{sum(hints)} of {len(hints)}", "all", all(hints)),
            ]
    return figures
