"""Bots that play and race on real nodes through a fault, and the audit of what Redis holds afterwards."""

import asyncio
import itertools
import random
from collections import Counter

from websockets.exceptions import ConnectionClosed, InvalidHandshake

from samedeal.app.node import Node
from samedeal.model import log
from samedeal.model.daily import CHALLENGES
from samedeal.model.race import Progress
from samedeal.settings import Settings
from tests.support.client import Client, eventually, request_for


class Bot:
    """Does what the page does: reconnects to any node, and resends until it is answered."""

    def __init__(self, crowd, number):
        self.crowd, self.chance = crowd, random.Random(number)
        self.client = self.token = None
        self._turn = itertools.count(number)

    async def ask(self, **request):
        while True:
            try:
                if self.client is None:
                    await self._connect()
                answer = await self.client.send(**request) if self.client else {"code": "unavailable"}
            except (ConnectionClosed, InvalidHandshake, OSError):
                self.client, answer = None, {"code": "lost"}
            if "code" not in answer:
                return answer
            self.crowd.errors[answer["code"]] += 1
            assert answer["code"] in ("unavailable", "lost"), answer
            await asyncio.sleep(0.05)

    async def _connect(self):
        client = await Client.open(self.crowd.urls[next(self._turn) % len(self.crowd.urls)])
        self.crowd.clients.append(client)
        welcome = await client.send("hello", protocol=1, token=self.token)
        assert welcome.get("code") in (None, "unavailable"), welcome
        if "token" in welcome:
            self.client, self.token = client, welcome["token"]

    async def play(self, game, moves):
        for _ in range(moves):
            if game["legal"] and not self.crowd.stopping:
                game = await self._act(game, self.chance.choice(game["legal"]))
                await asyncio.sleep(0.01)
        if game["status"] == "playing":
            await self._act(game, "resign")

    async def _act(self, game, event):
        after = await self.ask(**request_for(game, event))
        self.crowd.acknowledged.setdefault(game["game"], []).append(event)
        assert after["seq"] == game["seq"] + 1
        return after


class Crowd:
    def __init__(self, redis_url, urls):
        self.redis_url, self.urls = redis_url, list(urls)
        self.acknowledged, self.races, self.clients = {}, [], []
        self.errors = Counter()
        self.stopping = False
        self._numbers = itertools.count()

    async def __aenter__(self):
        self._tasks = [
            asyncio.create_task(work())
            for work in (self._dailies, self._dailies, self._practice, self._racing)
        ]
        await self.plays_on()
        return self

    async def __aexit__(self, failure, *_):
        self.stopping = True
        try:
            if not failure:
                await asyncio.wait_for(asyncio.gather(*self._tasks), 60)
                await self._audit()
        finally:
            for task in self._tasks:
                task.cancel()
            for client in self.clients:
                await client.close()

    async def until(self, condition):
        def reached():
            for task in self._tasks:
                if task.done():
                    task.result()
            return condition()

        await eventually(reached, seconds=60)

    async def plays_on(self):
        """Waits until several more games have been played."""
        before = len(self.acknowledged)
        await self.until(lambda: len(self.acknowledged) >= before + 8)

    async def racers_are_playing(self):
        before = len(self.races)
        await self.until(lambda: len(self.races) > before)

    async def _dailies(self):
        while not self.stopping:
            bot = Bot(self, next(self._numbers))
            for challenge in CHALLENGES:
                await bot.play(await bot.ask(type="daily", challenge=challenge), 12)
            await bot.client.close()

    async def _practice(self):
        bot = Bot(self, next(self._numbers))
        while not self.stopping:
            await bot.play(await bot.ask(type="play", rules={"game": "klondike", "draw": 3}), 60)

    async def _racing(self):
        host, guest = Bot(self, 0), Bot(self, 1)
        while not (self.stopping and self.races):
            code = (await host.ask(type="race_create", rules={"game": "klondike"}))["race"]
            await guest.ask(type="race_join", race=code)
            await host.ask(type="race_start", race=code)

            async def dealt(code=code):
                race = await guest.ask(type="race_join", race=code)
                await asyncio.sleep(0.1)
                return race["status"] == "running" and race["players"]

            seats = await eventually(dealt, seconds=60)
            games = [
                await bot.ask(type="resume", game=seat["game"])
                for bot, seat in zip((host, guest), seats, strict=True)
            ]
            self.races.append(code)
            await asyncio.gather(host.play(games[0], 150), guest.play(games[1], 150))

    async def _audit(self):
        node = Node(Settings(), self.redis_url)
        core, features = node.core, node.features

        async def all_settled():
            return not await core.timers.sets_with_work(await core.database.time_ms("{b0}") + 60_000)

        await eventually(all_settled, seconds=60)
        ranked = {}
        for game_id, events in self.acknowledged.items():
            game = await core.game_store.get(game_id)
            assert [event for event, _ in log.entries(game.log)] == events
            if game.header.ranked:
                ranked.setdefault(game.header.deal.daily, set()).add(
                    (game.header.owner, game.result, game_id)
                )
        for daily, results in ranked.items():
            page = await features.leaderboards.store.page(daily, "", 0, 10_000)
            assert sorted((row.player, row.result, row.game) for row in page.rows) == sorted(results)
        for code in self.races:
            race = (await features.races.store.get(code)).race
            games = {player: await core.game_store.get(game_id) for player, game_id in race.seats.items()}
            assert race.standings == {player: Progress.of(game) for player, game in games.items()}
            assert (race.status, sum(race.wins.values()) <= 1) == ("finished", True)
        await core.close()
        assert ranked
