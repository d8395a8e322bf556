"""`samedeal solve`: deals in, verdicts out, in order, on every core."""

import asyncio
import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from tqdm import tqdm

from samedeal.app.deal_files import Entry, entries_in
from samedeal.app.files import open_text
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.model.chosen_deals import chosen_deal, rules_for
from samedeal.store.errors import CannotStart
from samedeal_protocol.errors import Refusal
from samedeal_protocol.games import GameName
from samedeal_protocol.parsing import parse_deal

Result = dict[str, Any]

_AHEAD = 256  # One hard deal should not leave the other cores idle.


class Wishes(NamedTuple):
    seconds: float
    short: bool
    draw: int
    grade: bool
    game: GameName | None = None


def solve_file(file: Path, wishes: Wishes) -> int:
    """Returns how many deals were bad."""
    if not 0 < wishes.seconds <= 86_400:
        raise CannotStart("--seconds: must be more than 0, and at most a day.")
    total = None
    if sys.stderr.isatty() and file.is_file():  # The bar of a pipe has no end.
        with open_text(file) as source:
            total = sum(1 for _ in entries_in(source, game=wishes.game))
    return asyncio.run(_solve_all(open_text(file), total, wishes))


async def _solve_all(source: TextIO, total: int | None, wishes: Wishes) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = SolverPool(cores, queue_size=2 * _AHEAD, longest_job_s=max(60, 20 * wishes.seconds))
    underway: asyncio.Queue[asyncio.Task[Result] | Exception | None] = asyncio.Queue()
    loop, room, bad = asyncio.get_running_loop(), threading.Semaphore(_AHEAD), 0

    def begin(entry: Entry) -> None:
        underway.put_nowait(asyncio.create_task(_solve_one(pool, entry, wishes)))

    def read() -> None:
        """In a thread, so that a pipe which has nothing to say yet holds no result back."""
        failure = None
        try:
            for entry in entries_in(source, wishes.draw, wishes.game):
                room.acquire()
                loop.call_soon_threadsafe(begin, entry)
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The loop has closed, after Ctrl-C.
            loop.call_soon_threadsafe(underway.put_nowait, failure)

    threading.Thread(target=read, daemon=True).start()
    try:
        with tqdm(total=total, unit="deal", disable=None, leave=False) as progress:
            while task := await underway.get():
                if isinstance(task, Exception):
                    raise task
                result = await task
                room.release()
                if "error" in result:
                    bad += 1
                    progress.write(f"samedeal: {result['error']}", file=sys.stderr)
                # Clearing the bar for each line is needed only if both are on the terminal.
                (progress.write if sys.stdout.isatty() else print)(json.dumps(result))
                sys.stdout.flush()
                progress.update()
    finally:
        await pool.close()
    return bad


async def _solve_one(pool: SolverPool, entry: Entry, wishes: Wishes) -> Result:
    result: Result = {"winnable": None, "solution": None, "cpu_ms": 0, "place": entry.place, "deal": None}
    if entry.fault:
        return result | {"error": entry.fault}
    try:
        options, choice = parse_deal(entry.json, wishes.draw)
        rules = rules_for(options, default_undo="free", field="")
        deal = chosen_deal(rules, choice)
        assert deal
        result["deal"] = rules.play | choice.model_dump(exclude_defaults=True)
        start = deal.position(rules)
        verdict, cpu_ms = await pool.run(BACKGROUND, "solve", rules, start, wishes.seconds, wishes.short)
        if wishes.grade:
            result["grade"] = await pool.run(BACKGROUND, "grade_position", rules, start)
    except Refusal as refusal:
        return result | {"error": f"{entry.place}: {refusal.message}"}
    solution = " ".join(verdict.line) if verdict.winnable else None
    return result | {"winnable": verdict.winnable, "solution": solution, "cpu_ms": round(cpu_ms, 2)}
