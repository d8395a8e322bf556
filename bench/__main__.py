"""Prints each figure beside its baseline from the same run. Names on the command line pick some."""

import asyncio
import gc
import resource
import sys

import uvloop

from bench import (
    all_time,
    audiences,
    coach,
    conversion,
    dailies,
    events,
    first_start,
    freecell,
    heavy_users,
    instructions,
    lag,
    loading,
    moves,
    other_games,
    party,
    past,
    progress,
    puzzles,
    ratings,
    reminders,
    rushes,
    site_table,
    soak,
    solver,
    storage,
)
from bench.rig import SEEDS, line

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(moves.engine, moves.cpu, moves.cpu_elsewhere, moves.crowd),
        instructions.instructions,
        *(audiences.watchers, audiences.race),
        *(solver.solver, solver.review, solver.busy_solver, coach.short, coach.hints, coach.blind),
        *(storage.boards, storage.resume),
        *(past.past_size, past.past_player, past.past_settling, conversion.conversion),
        *(rushes.rush_match, rushes.rush_board, rushes.rush_week, rushes.rush_tables, rushes.rush_closing),
        *(heavy_users.heavy_requests, heavy_users.heavy_solver, heavy_users.heavy_storage),
        *(all_time.all_time, site_table.site_table),
        events.event,
        party.party,
        reminders.reminders,
        freecell.freecell,
        other_games.places,
        puzzles.puzzle_ratings,
        other_games.spider,
        other_games.other_hints,
        soak.soak,
        *(ratings.ratings, progress.progress, dailies.dailies),
        *(loading.loading, lag.lag, first_start.first_start),
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {' '.join(BENCHMARKS)}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, most) if most > 0 else 10_000, most))
    for seed in SEEDS:
        line(seed)
    gc.disable()  # the load's own pauses are not the server's
    for name in names or BENCHMARKS:
        with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
            for figure in runner.run(BENCHMARKS[name]()):
                verdict = f"[{figure.target}: {'met' if figure.met else 'MISSED'}]" if figure.target else ""
                print(f"{figure.name:<54} {figure.measured}  {verdict}", flush=True)
        gc.collect()


main(sys.argv[1:])
