"""Goes through a log with pauses, so that a long one stalls nobody."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable

from samedeal.model.game import Game
from samedeal.model.log import UNDO, is_move
from samedeal.rules.position import Move

_EVENTS_PER_TURN = 64
_MOST_POINTS = 150


async def replayed(game: Game, more_log: bytes) -> AsyncIterator[tuple[str, Game]]:
    """As `Game.continued`."""
    for step in game.continued(more_log):
        yield step
        if step[1].seq % _EVENTS_PER_TURN == 0:
            await asyncio.sleep(0)


async def as_it_stood(game: Game, is_later: Callable[[Game], bool]) -> Game:
    """The game just before the first of its steps that `is_later`."""
    then = Game.dealt(game.header)
    async for _, step in replayed(then, game.log):
        if is_later(step):
            break
        then = step
    return then


async def steps_not_undone(game: Game) -> list[tuple[Game, Move]]:
    """Each move that stands, with the game just before it."""
    before = Game.dealt(game.header)
    steps: list[tuple[Game, Move]] = []
    async for event, after in replayed(before, game.log):
        if event == UNDO:
            steps.pop()
        elif is_move(event):
            steps.append((before, event))
        before = after
    return steps


async def progress_points(game: Game) -> list[list[int]]:
    """Pairs of the time on its clock and its progress, at each change. A long game's are thinned out."""
    points = [[0, 0]]
    async for _, step in replayed(Game.dealt(game.header), game.log):
        if (progress := step.progress) != points[-1][1]:
            points.append([step.elapsed_ms(step.last_at), progress])
    return [*points[: -1 : math.ceil(len(points) / _MOST_POINTS)], points[-1]]
