"""`samedeal solve`: deals in, verdicts out, in order, on every core."""

import asyncio
import json
import os
import sys
from collections import deque
from pathlib import Path
from typing import Any

from tqdm import tqdm

from samedeal.app.deal_files import Entry, entries_in
from samedeal.app.files import read_text
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.model.chosen_deals import chosen_deal
from samedeal.model.options import rules_for
from samedeal.store.errors import CannotStart
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import parse_deal

_AHEAD = 256  # one hard deal should not leave the other cores idle


def solve_file(file: Path, seconds: float, short: bool = False, draw: int = 1) -> int:
    """Returns how many deals were bad."""
    if not 0 < seconds <= 86_400:
        raise CannotStart("--seconds: must be more than 0, and at most a day.")
    return asyncio.run(_solve_all(entries_in(read_text(file), draw), seconds, short))


async def _solve_all(entries: list[Entry], seconds: float, short: bool) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = SolverPool(cores, queue_size=2 * _AHEAD, longest_job_s=20 * seconds)
    upcoming, underway, bad = iter(entries), deque[asyncio.Task[dict[str, Any]]](), 0
    try:
        with tqdm(total=len(entries), unit="deal", disable=None, leave=False) as progress:
            for _ in entries:
                while len(underway) < _AHEAD and (entry := next(upcoming, None)):
                    underway.append(asyncio.create_task(_solve_one(pool, entry, seconds, short)))
                result = await underway.popleft()
                if "error" in result:
                    bad += 1
                    progress.write(f"samedeal: {result['error']}", file=sys.stderr)
                progress.write(json.dumps(result), file=sys.stdout)
                sys.stdout.flush()
                progress.update()
    finally:
        await pool.close()
    return bad


async def _solve_one(pool: SolverPool, entry: Entry, seconds: float, short: bool) -> dict[str, Any]:
    unsolved = {"winnable": None, "solution": None, "cpu_ms": 0}
    if entry.fault:
        return unsolved | {"error": entry.fault}
    try:
        options, choice = parse_deal(entry.json)
        rules = rules_for(options, default_undo="free")
        deal = chosen_deal(rules, choice)
        assert deal
        verdict, cpu_ms = await pool.run(BACKGROUND, "solve", rules, deal.position(rules), seconds, short)
    except Refusal as refusal:
        return unsolved | {"error": f"{entry.place}: {refusal.message}"}
    solution = " ".join(verdict.line) if verdict.winnable else None
    return {"winnable": verdict.winnable, "solution": solution, "cpu_ms": round(cpu_ms, 2)}
