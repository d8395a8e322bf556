"""How a finished race went: everyone's progress over time, and where the losers went wrong."""

import asyncio
from contextlib import suppress
from dataclasses import field

from cachetools import LRUCache

from samedeal.core.games.replay import progress_points, steps_not_undone
from samedeal.core.games.service import Games
from samedeal.core.solver_pool import BACKGROUND
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.coaching.store import CoachingStore
from samedeal.features.races.lifecycle import found
from samedeal.features.races.store import RaceStore
from samedeal.features.races.views import RaceViews
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.store.shared_tasks import SharedTasks
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

_PATIENCE_S = 10
_LosingMove = tuple[int | None, int | None]
"""Its number and its time."""
_NONE: _LosingMove = (None, None)


class Stories(Service):
    store: RaceStore
    views: RaceViews
    reviews: Reviews
    games: Games
    visibility: Visibility
    coaching: CoachingStore
    searches: SharedTasks[str, None] = field(default_factory=SharedTasks)
    _points: LRUCache[tuple[str, int], list[list[int]]] = field(default_factory=lambda: LRUCache(512))
    _losing_moves: LRUCache[str, _LosingMove] = field(default_factory=lambda: LRUCache(4096))

    async def story(self, viewer: str, code: str, wait: bool) -> answers.RaceStory:
        state = found(await self.store.get(code))
        race = state.race
        if race.status != "finished":
            raise Refusal.of("race_not_over")
        games = await asyncio.gather(*map(self.games.find, race.seats.values()))
        is_open = await self._is_open_to(viewer, race)
        lost = [
            game for game in games if game and game.status == "lost" and is_open and race.rules.has_solver
        ]
        if wait and await self._not_searched(lost):
            with suppress(TimeoutError, Refusal):
                await asyncio.wait_for(self.searches.run(code, lambda: self._search(lost)), _PATIENCE_S)
        pending = await self._not_searched(lost)
        players: list[answers.RacerStory] = []
        # The snapshot has a stand-in for the id of anyone who stays out of sight.
        for racer, game in zip((await self.views.snapshot(state, viewer))["players"], games, strict=True):
            lost_at, lost_ms = self._losing_moves.get(game.header.id, _NONE) if game and is_open else _NONE
            points = await self._points_in(race, game) if game else []
            players.append({"id": racer["id"], "points": points, "lost_at": lost_at, "lost_ms": lost_ms})
        return {"type": "race_story", "race": code, "players": players, "pending": bool(pending)}

    async def _is_open_to(self, viewer: str, race: Race) -> bool:
        if await self.visibility.is_ranked_now(race.rules, race.deal):
            return False
        return bool(await self.visibility.may_have_seed(race.deal, [viewer], race))

    async def _points_in(self, race: Race, game: Game) -> list[list[int]]:
        if (points := self._points.get(key := (game.header.id, game.seq))) is None:
            points = self._points[key] = await progress_points(game)
        if race.kind != "daily":
            return points
        length_ms = (race.ends_at or 0) - (race.starts_at or 0)  # An attempt goes on after its race.
        return [point for point in points if point[0] <= length_ms]

    async def _not_searched(self, games: list[Game]) -> list[Game]:
        for game in games:
            game_id = game.header.id
            if game_id not in self._losing_moves and (review := await self.coaching.review(game_id)):
                self._losing_moves[game_id] = await _losing_move(game, review.lost_at)
        return [game for game in games if game.header.id not in self._losing_moves]

    async def _search(self, games: list[Game]) -> None:
        """One game at a time, when nobody else is waiting for the solver."""
        for game in await self._not_searched(games):
            review = await self.reviews.search(game, BACKGROUND)
            self._losing_moves[game.header.id] = await _losing_move(game, review.lost_at)


async def _losing_move(game: Game, number: int | None) -> _LosingMove:
    if not number:
        return _NONE
    before, _ = (await steps_not_undone(game))[number - 1]
    return number, list(game.timed_events())[before.seq][1]
