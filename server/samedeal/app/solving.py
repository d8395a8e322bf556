"""`samedeal solve`: deals in, verdicts out, in order, on every core."""

import asyncio
import json
import os
import re
import sys
from collections import deque
from pathlib import Path
from typing import Any

from tqdm import tqdm

from samedeal.app.files import check_is_text, read_text
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.model.header import Deal
from samedeal.model.options import rules_for
from samedeal.store.errors import CannotStart
from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import parse_deal

_LONGEST_LINE = 16 * MAX_FRAME_BYTES
_AHEAD = 256  # one hard deal should not leave the other cores idle


def solve_file(file: Path, seconds: float, short: bool = False) -> int:
    """Returns how many lines were bad."""
    if not 0 < seconds <= 86_400:
        raise CannotStart("--seconds: must be more than 0, and at most a day.")
    return asyncio.run(_solve_all(_read(file), seconds, short))


def _read(file: Path) -> list[tuple[int, str]]:
    text = read_text(file)
    lines = (line.lstrip("\ufeff").strip() for line in re.split(r"\r\n|\r|\n", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


async def _solve_all(lines: list[tuple[int, str]], seconds: float, short: bool) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = SolverPool(cores, queue_size=2 * _AHEAD, longest_job_s=20 * seconds)
    upcoming, underway, bad = iter(lines), deque[asyncio.Task[dict[str, Any]]](), 0
    try:
        with tqdm(total=len(lines), unit="deal", disable=None, leave=False) as progress:
            for _ in lines:
                while len(underway) < _AHEAD and (line := next(upcoming, None)):
                    underway.append(asyncio.create_task(_solve_one(pool, *line, seconds, short)))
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


async def _solve_one(pool: SolverPool, number: int, line: str, seconds: float, short: bool) -> dict[str, Any]:
    try:
        if len(line) > _LONGEST_LINE:
            raise Refusal.of("line_too_long", limit=_LONGEST_LINE)
        check_is_text(line)
        options, choice = parse_deal(line)
        rules = rules_for(options, default_undo="free")
        deal = Deal(choice.seed, tuple(choice.layout.deck()) if choice.layout else ())
        verdict, cpu_ms = await pool.run(BACKGROUND, "solve", rules, deal.position(rules), seconds, short)
    except Refusal as refusal:
        return {"winnable": None, "solution": None, "cpu_ms": 0, "error": f"line {number}: {refusal.message}"}
    solution = " ".join(verdict.line) if verdict.winnable else None
    return {"winnable": verdict.winnable, "solution": solution, "cpu_ms": round(cpu_ms, 2)}
