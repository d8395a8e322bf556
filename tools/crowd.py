"""Bots that play, race and match on real nodes through faults, and the audit of what the stores hold then."""

import asyncio
import math
import random
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Self

from samedeal import Client
from samedeal.app.node import Node
from samedeal.core.games.store import GameStore
from samedeal.core.players.careers import CareerStore
from samedeal.core.timers import TimerStore
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.pool import DealPool
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.races.store import RaceStore
from samedeal.model import log
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.model.ids import new_id
from samedeal.model.race import Progress, Race
from samedeal.model.rating import Rating
from samedeal.settings import Settings
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal

PATIENCE_S = 60
Message = dict[str, Any]


async def _until(condition: Callable[[], Awaitable[object]], every_s: float = 0.05) -> None:
    async with asyncio.timeout(PATIENCE_S):
        while True:
            with suppress(Unavailable):
                if await condition():
                    return
            await asyncio.sleep(every_s)


class Bot(Client):
    def __init__(self, crowd: "Crowd") -> None:
        number = len(crowd.bots)
        first = number % len(crowd.urls)
        super().__init__([*crowd.urls[first:], *crowd.urls[:first]], name="Bot", bot=False)
        crowd.bots.append(self)
        self._crowd, self._chance = crowd, random.Random(number)

    async def ask(self, type: str, /, **fields: Any) -> Any:
        """A node goes on refusing new games for a moment after Redis has room again."""
        while True:
            try:
                return await super().ask(type, **fields)
            except Refusal as refusal:
                if refusal.reason != "store_nearly_full":
                    raise
            await asyncio.sleep(0.1)

    async def play_on(self, game: Message, moves: int) -> None:
        for _ in range(moves):
            if game["legal"] and not self._crowd.stopping:
                move = self._chance.choice(game["legal"])
                game = await self._act(game, move)
                await asyncio.sleep(0.01)
        if game["status"] == "playing":
            await self._act(game, "resign")

    async def play_in(self, race: Message, moves: int) -> None:
        (seat,) = (seat for seat in race["players"] if seat["id"] == self.player["id"])
        await self.play_on(await self.ask("resume", game=seat["game"]), moves)

    async def _act(self, game: Message, event: str) -> Message:
        kind, move = ("move", {"move": event}) if log.is_move(event) else (event, {})
        after: Message = await self.ask(kind, game=game["game"], seq=game["seq"], **move)
        self._crowd.acknowledged.setdefault(game["game"], []).append(event)
        assert after["seq"] == game["seq"] + 1
        return after


class Crowd:
    def __init__(self, redis_url: str, database_url: str, urls: Sequence[str], rated: bool = False) -> None:
        """A `rated` race takes some seconds to begin, so short tests do without."""
        self.urls = list(urls)
        self.acknowledged: dict[str, list[str]] = {}
        """The events of each game."""
        self.races: list[str] = []
        self.bots: list[Bot] = []
        self.stopping = False
        self._racing_now = 0
        self._node = Node(Settings(database_url=database_url), redis_url)
        self._work = [self._dailies, self._dailies, self._practice, *[self._matching] * rated]

    @property
    def errors(self) -> Counter[str]:
        return sum((bot.retries for bot in self.bots), Counter())

    async def __aenter__(self) -> Self:
        await self._node.open()
        for challenge in CHALLENGES:  # The crowd needs no winnable deal, and so no solver.
            await self._node.services[DailySeedStore].fix(self._node.clock.daily(challenge), new_id(), 4)
            await self._node.services[BoardStore].total(
                self._node.clock.daily(challenge)
            )  # Now Redis has it.
        self._node.core.redis.reconnect()  # The audit must find whichever server is the primary by then.
        self._tasks = [asyncio.create_task(self._racing())]
        await self.until(lambda: self.races)  # The others would only burn CPU during its countdown.
        self._tasks += [asyncio.create_task(work()) for work in self._work]
        await self.plays_on(4)
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        self.stopping = True
        try:
            if not failure:
                await asyncio.wait_for(asyncio.gather(*self._tasks), PATIENCE_S)
                await self._audit()
        finally:
            for task in self._tasks:
                task.cancel()
            for bot in self.bots:
                await bot.close()
            await self._node.core.close()

    async def until(self, condition: Callable[[], object]) -> None:
        async def reached() -> object:
            for task in self._tasks:
                if task.done():
                    task.result()
            return condition()

        await _until(reached, every_s=0.01)

    async def plays_on(self, games: int = 8) -> None:
        before = len(self.acknowledged)
        await self.until(lambda: len(self.acknowledged) >= before + games)

    async def racers_are_playing(self) -> None:
        await self.until(lambda: self._racing_now)

    async def _dailies(self) -> None:
        while not self.stopping:
            bot = Bot(self)
            for challenge in CHALLENGES:
                await bot.play_on(await bot.ask("daily", challenge=challenge), 12)
            await bot.close()

    async def _practice(self) -> None:
        bot = Bot(self)
        while not self.stopping:
            await bot.play_on(await bot.ask("play", rules={"game": "klondike", "draw": 3}), 60)

    async def _racing(self) -> None:
        host, guest = Bot(self), Bot(self)
        while not (self.stopping and self.races):
            code = (await host.ask("race_create", rules={"game": "klondike"}))["race"]
            await guest.ask("race_join", race=code)
            await host.ask("race_start", race=code)
            await self._race([host, guest], "race_join", race=code)

    async def _matching(self) -> None:
        async def stocked() -> bool:
            for _ in range(4):  # so that no node waits for its solver
                await self._node.services[DealPool].add("klondike-3", 1, new_id())
            return True

        rivals = [Bot(self), Bot(self)]
        while not self.stopping:
            await _until(stocked)
            await self._race(rivals, "quick_match", challenge="klondike-3")

    async def _race(self, bots: list[Bot], kind: str, **fields: str) -> None:
        seen: list[Message] = []

        async def dealt() -> bool:
            seen[:] = [await bot.ask(kind, **fields) for bot in bots]
            return all(race["status"] == "running" for race in seen)

        await _until(dealt, every_s=0.1)
        self.races.append(seen[0]["race"])
        self._racing_now += 1
        await asyncio.gather(*(bot.play_in(seen[0], 300) for bot in bots))
        self._racing_now -= 1

    async def _audit(self) -> None:
        core = self._node.core

        async def all_settled() -> bool:
            await core.health.check_database()
            return not await self._node.services[TimerStore].sets_with_work(
                await core.redis.time_ms("{b0}") + 60_000
            )

        await _until(all_settled)
        games = []
        for game_id, events in self.acknowledged.items():
            game = await self._node.services[GameStore].get(game_id)
            assert game, f"{game_id} was lost"
            assert [event for event, _ in log.events(game.log)] == events, f"{game_id} has other moves"
            games.append(game)
        await self._audit_boards(games)
        await self._audit_careers(games, await self._audit_races())

    async def _audit_boards(self, games: list[Game]) -> None:
        ranked: dict[Daily, list[Game]] = defaultdict(list)
        for game in games:
            if game.header.daily and game.has_moved:
                ranked[game.header.daily].append(game)
        assert ranked
        for daily, attempts in ranked.items():
            rows = (await self._node.services[BoardStore].page(daily, "", 0, 10**6)).rows
            assert sorted((row.player, row.result, row.game) for row in rows) == sorted(
                (game.header.owner, game.result, game.header.id) for game in attempts
            )

    async def _audit_races(self) -> list[Race]:
        races = []
        for code in self.races:
            state = await self._node.services[RaceStore].get(code)
            assert state, f"{code} was lost"
            race = state.race
            for player, game_id in race.seats.items():
                game = await self._node.services[GameStore].get(game_id)
                assert game
                assert race.standings[player] == Progress.of(game)
            assert (race.status, sum(race.wins.values()) <= 1) == ("finished", True)
            races.append(race)
        return races

    async def _audit_careers(self, games: list[Game], races: list[Race]) -> None:
        tallied = Counter(
            game.header.owner
            for game in games
            if game.header.kind == "race" or (game.header.kind == "practice" and game.has_moved)
        )
        for player, count in tallied.items():
            career = await self._node.services[CareerStore].get(player)
            raced = [race for race in races if player in race.seats]
            gained = sum(race.changes[player].mu for race in raced if race.kind == "rated")
            assert sum(one.played for mode in career.tallies.values() for one in mode.values()) == count
            assert sum(rivalry.meetings for rivalry in career.rivals.values()) == len(raced)
            assert math.isclose(career.rating("klondike-3").mu, Rating().mu + gained, abs_tol=1e-9)
