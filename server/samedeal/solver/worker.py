"""A worker process. It answers the pickled jobs on its standard input, until that ends."""

import gc
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

from numba.core.event import install_timer

from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, grading, head_starts, jobs, puzzles
from samedeal.solver.review import review
from samedeal.solver.solving import par

JOBS: dict[str, Callable[..., Any]] = {
    "solve": jobs.timed_solve,
    "plan": blind.plan,
    "review": review,
    "par": par,
    "warm_hints": jobs.warm_hints,
    "warm_all": jobs.warm_all,
    "find": grading.find,
    "grade": grading.grade,
    "grade_position": grading.grade_position,
    "is_winnable": grading.is_winnable,
    "hints_win": grading.hints_win,
    "head_starts": head_starts.find,
    "puzzle": puzzles.find,
    "own_puzzle": puzzles.find_in_own_games,
}


def main() -> None:
    os.nice(int(sys.argv[1]))
    gc.set_threshold(100_000)  # Compiling makes many objects, and collecting them often slows a first start.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        try:
            job, rules, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            game: type[Solitaire] = type(rules)
            if job != "warm_hints":
                jobs.compile_solver(game)
            if job in ("review", "par", "find"):
                jobs.warm_short_lines(game)
            began, compiling = time.process_time(), [0.0]
            with install_timer("numba:compiler_lock", compiling.append):  # nobody is charged for that
                result = JOBS[job](rules, *arguments)
            answer = pickle.dumps((result, None, max(0, time.process_time() - began - sum(compiling))))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc(), 0))
        try:
            answers.write(len(answer).to_bytes(4) + answer)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
