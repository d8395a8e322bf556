"""Finds a puzzle in a game that was played, by trying every move from some of its positions."""

from collections.abc import Iterator
from math import log2
from random import Random

from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.tasks import Task, measure, out_of_sight
from samedeal.solver import blind
from samedeal.solver.grading import seeds_from
from samedeal.solver.solving import for_cpu_time, replay
from samedeal.solver.verdict import FoundPuzzle

FEWEST_MOVES, MOST_MOVES = 3, 8
_TABLES_A_POSITION, _TABLES_A_GAME = 1_500, 6_000
_FOR_A_GAIN = 4
"""How much more often a hasty player makes a move that counts than another."""
_MOST_LUCK = 0.5
_FOR_A_TRAP = 2
_OWN_GAMES_S = 0.3


class _Way:
    """To a table, by the fewest moves."""

    def __init__(self, position: Position, line: list[Move]) -> None:
        self.position, self.line = position, line
        self.chance = 0.0
        """That a hasty player comes here."""
        self.begins_obviously = False


def find(rules: Solitaire, start: Position, moves: list[Move], level: float) -> FoundPuzzle | None:
    """The one nearest to `level`."""
    positions, found, looked_at = replay(rules, start, moves)[1:], list[FoundPuzzle](), 0
    Random(len(moves)).shuffle(positions)
    for position in positions:
        if looked_at < _TABLES_A_GAME and not rules.can_finish(position):
            found += _puzzles_at(rules, position, tables := set[object]())
            looked_at += len(tables)
    return min(found, key=lambda one: _distance(one, level), default=None)


def find_in_own_games(rules: Solitaire, secret: str, level: float) -> tuple[str, FoundPuzzle] | None:
    """With its deal's seed. It plays until it has one near that level, or for a short while."""
    has_time, found = for_cpu_time(_OWN_GAMES_S), list[tuple[str, FoundPuzzle]]()
    for seed in seeds_from(secret):
        start = rules.deal_seed(seed)
        if puzzle := find(rules, start, blind.whole_line(rules, start, "easy", is_natural=True), level):
            found.append((seed, puzzle))
        if not has_time() or (puzzle and _distance(puzzle, level) < 0):
            break
    return min(found, key=lambda one: _distance(one[1], level), default=None)


def _distance(puzzle: FoundPuzzle, level: float) -> float:
    """One in which the obvious first move fails counts as nearer."""
    return abs(puzzle.level - level) - _FOR_A_TRAP * puzzle.is_a_trap


def _puzzles_at(rules: Solitaire, start: Position, seen: set[object]) -> Iterator[FoundPuzzle]:
    """Breadth first, so whatever is first reached in a layer takes no fewer moves."""
    task = Task(measure(rules, start), 0, out_of_sight(rules, start))
    layer = [_Way(start, [])]
    layer[0].chance = 1
    seen.add(_table_of(rules, start))
    while layer and len(layer[0].line) < MOST_MOVES and len(seen) < _TABLES_A_POSITION:
        layer = _next_layer(rules, task, layer, seen)
        best = max((measure(rules, way.position) for way in layer), default=task.target)
        if best <= task.target:
            continue
        solved = [way for way in layer if measure(rules, way.position) == best]
        line, luck = solved[0].line, sum(way.chance for way in solved)
        task = task._replace(target=best, moves=len(line))
        if len(line) >= FEWEST_MOVES and luck <= _MOST_LUCK:
            is_a_trap = not any(way.begins_obviously for way in solved)
            yield FoundPuzzle(start, task, line, _level_of(len(line), luck, is_a_trap), is_a_trap)


def _next_layer(rules: Solitaire, task: Task, layer: list[_Way], seen: set[object]) -> list[_Way]:
    reached: dict[object, _Way] = {}
    for way in layer:
        steps: dict[object, int] = {}
        for move in task.legal(rules, way.position):
            after = rules.after(way.position, move)
            if (table := _table_of(rules, after)) not in seen:
                reached[table] = reached.get(table) or _Way(after, [*way.line, move])
                steps[table] = 1 + _FOR_A_GAIN * max(0, measure(rules, after) - measure(rules, way.position))
        obvious, total = max(steps, key=steps.__getitem__, default=None), sum(steps.values())
        for table, weight in steps.items():
            reached[table].chance += way.chance * weight / total
            reached[table].begins_obviously |= way.begins_obviously if way.line else table == obvious
    seen.update(reached)
    return list(reached.values())


def _table_of(rules: Solitaire, position: Position) -> object:
    """It is the same whichever column or cell holds what. The foundations follow from the rest."""
    return frozenset(
        (name[0], pile[-1:] if name == "w" else pile, down)
        for name, pile, down in zip(rules.piles, position.piles, position.down, strict=True)
        if name[0] != "f"
    )


def _level_of(moves: int, luck: float, is_a_trap: bool) -> float:
    """A first guess at its rating's `mu`, which players then correct."""
    return 12 + 3 * (moves - FEWEST_MOVES) + 0.6 * min(12, -log2(luck)) + 2 * is_a_trap
