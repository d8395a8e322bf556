"""Begins a player's attempt at a daily, and finds it again."""

import asyncio
from dataclasses import field

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.feature import GameStep
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.store import GameStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.dailies.claims import LASTS_DAYS, AttemptClaims
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.supply import DealSupply
from samedeal.model.calendar import Calendar
from samedeal.model.career import DailyTotals
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName


class Dailies(Service):
    database: Database
    claims: AttemptClaims
    past: PastGames
    supply: DealSupply
    games: Games
    clock: Clock
    settings: Settings
    feeds: GameFeeds
    daily_seeds: DailySeedStore
    game_store: GameStore
    on_begun: list[GameStep] = field(default_factory=list)
    """Steps of later features, for an attempt that its player has asked for."""

    @handles(cost=2, is_slow=True, may_be_overtaken=True)
    async def daily_prepare(self, caller: Caller, request: requests.DailyPrepare) -> answers.Ok:
        if not await self.under_way(caller.player, self.clock.daily(request.challenge)):
            await self._ready_today(request.challenge)
        return {"type": "ok"}

    @handles(cost=2)
    async def daily(self, caller: Caller, request: requests.Daily) -> answers.Game:
        if game := await self.under_way(caller.player, self.clock.daily(request.challenge)):
            return await self.feeds.owners_snapshot(caller.outbox, game)
        daily = await self._ready_today(request.challenge)
        if not caller.outbox.is_open:  # The wait was too long for them, so their clock must not start.
            raise Refusal.of("store_unreachable")
        return await self.feeds.owners_snapshot(caller.outbox, await self.attempt_at(caller.player, daily))

    async def adopt_time_zone(self) -> None:
        """At once if no daily of these days has been dealt, and otherwise over the next day or two."""
        zone = self.settings.time_zone
        async with self.database.transaction("calendar"):
            if zone and (calendar := await self.clock.read_calendar()).zone != zone:
                near = [self.clock.daily(name, days) for name in CHALLENGES for days in range(-2, 3)]
                in_use = any([(await self.daily_seeds.get(daily))[0] for daily in near])
                await self.clock.write_calendar(
                    calendar.moved_to(zone, self.clock.now()) if in_use else Calendar(zone)
                )

    async def _ready_today(self, challenge: ChallengeName) -> Daily:
        """Waits until today's daily has its deal, which can take it into tomorrow."""
        while True:
            daily = self.clock.daily(challenge)
            await self.supply.daily_deal(daily)
            if daily.date == self.clock.today():
                return daily

    async def under_way(self, player: str, daily: Daily) -> Game | None:
        """Returns the player's attempt if Redis has it. This needs no database."""
        claim = await self.claims.get(player, daily)
        return (
            await self.games.find(claim.id)
            if claim and await self.game_store.have_events([claim.id])
            else None
        )

    async def attempt_at(self, player: str, daily: Daily) -> Game:
        """Deals the player's one attempt, or returns it."""
        while not (ended := await self.past.attempt(player, daily)):
            deal, closes_at = await self.supply.daily_deal(daily), self.clock.calendar.close_of(daily.date)
            proposed = Header(
                new_id(), player, daily.rules, deal, self.clock.now(), "daily", deadline=closes_at
            )
            if claim := await self.claims.claim(proposed):
                attempt = await self.games.begin(claim)
                for step in self.on_begun:
                    await step(attempt)
                return attempt
        game = await self.games.find(ended.game)
        if game is None:
            raise Refusal.of("try_used")
        return game

    async def has_begun(self, player: str, daily: Daily) -> bool:
        return bool(await self.claims.get(player, daily) or await self.past.attempt(player, daily))

    async def played_streak(self, player: str, ended: DailyTotals) -> int:
        """Days in a row with an attempt in which a card was moved. One that is still open counts too."""
        days = ended.played
        for game in await asyncio.gather(*(self.under_way(player, daily) for daily in self._recent(days=2))):
            if game and game.header.daily and game.has_moved:
                days = days.adding(game.header.daily.date)
        return days.streak(self.clock.today())

    async def erase(self, player: str) -> None:
        await asyncio.gather(*(self.claims.erase(player, daily) for daily in self._recent(LASTS_DAYS + 1)))

    async def restore_claims(self) -> None:
        async for game in self.game_store.every_open():
            if game.header.daily:
                await self.claims.claim(game.header)

    def _recent(self, days: int) -> list[Daily]:
        return [self.clock.daily(name, -back) for name in CHALLENGES for back in range(days)]
