"""Microsoft's first 32,000 deals, in turns with Freecell Solver, which Debian has as freecell-solver-bin."""

import resource
import subprocess
import time

from bench.rig import Figure
from samedeal.games import rules_from
from samedeal.model.chosen_deals import chosen_deal
from samedeal_protocol.options import DealChoice

DEALS, AT_A_TIME = 32_000, 2_000


def _peer_s(first: int, last: int) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [
        "freecell-solver-range-parallel-solve",
        str(first),
        str(last),
        str(DEALS),
        "-l",
        "looking-glass",
    ]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


async def freecell() -> list[Figure]:
    from samedeal.solver.jobs import compile_solver
    from samedeal.solver.solving import solve

    rules, ours_s, peer_s = rules_from({"game": "freecell"}), 0.0, 0.0
    not_won: dict[int, bool | None] = {}
    compile_solver(type(rules))
    for first in range(1, DEALS, AT_A_TIME):
        peer_s += _peer_s(first, first + AT_A_TIME - 1)
        for number in range(first, first + AT_A_TIME):
            deal = chosen_deal(rules, DealChoice(microsoft=number))
            assert deal
            start, began = deal.position(rules), time.process_time()
            if not (winnable := solve(rules, start, 10).winnable):
                not_won[number] = winnable
            ours_s += time.process_time() - began
    verdicts = ", ".join(f"{n} {'undecided' if v is None else 'proved lost'}" for n, v in not_won.items())
    times = f"{ours_s / peer_s:.1f} x ({1000 * ours_s / DEALS:.2f} ms; {1000 * peer_s / DEALS:.2f} ms)"
    return [
        Figure(f"FreeCell: not won, of {DEALS:,}", verdicts, "11982", not_won == {11982: False}),
        Figure("  mean CPU, against Freecell Solver's", times, "5 x", ours_s <= 5 * peer_s),
    ]
