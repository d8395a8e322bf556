"""Later wins on a daily's deal. They are on no board, but without hints they mark its day in the month."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import select, update

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import GAMES, is_attempt_at
from samedeal.core.games.service import Games
from samedeal.core.players.careers import CareerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.deals.daily_seeds import DAILY_SEEDS
from samedeal.features.deals.supply import DealSupply
from samedeal.features.practice.service import Practice
from samedeal.model.career import Career
from samedeal.model.daily import Daily, challenge_like
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.model.month import may_be_made_up
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class MakeUps(Service):
    database: Database
    supply: DealSupply
    practice: Practice
    careers: CareerStore
    visibility: Visibility
    games: Games
    feeds: GameFeeds
    clock: Clock

    @handles(cost=5, is_slow=True)
    async def make_up(self, caller: Caller, request: requests.MakeUp) -> answers.Game:
        game = await self._start(
            caller.player, Daily(request.challenge, request.date), caller.key_of(request)
        )
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def _start(self, player: str, daily: Daily, key: str | None) -> Game:
        """Deals that day's cards. A day on which the site dealt none gets them now."""
        calendar, game_id = self.clock.calendar, new_id(key=key)
        if key and (dealt := await self.games.find(game_id)):
            return dealt
        if daily.date >= self.clock.today() or not may_be_made_up(daily.date, self.clock.now(), calendar):
            raise Refusal.of("day_not_missed").about("date")
        async with self.practice.room_for(player, game_id):
            deal = await self.supply.daily_deal(daily)
            deal = replace(deal, chosen=True, daily=deal.open_daily(now := self.clock.now(), calendar))
            await self.visibility.check_may_be_dealt(deal, player)
            return await self.games.begin(Header(game_id, player, daily.rules, deal, now, makes_up=daily))

    async def note_wins(self, games: Sequence[Game]) -> None:
        for game in (game for game in games if game.status == "won" and game.header.is_known):
            header, calendar = game.header, self.clock.calendar
            is_unhelped = not (header.hinted or header.bot or (header.opening and not header.retries))
            for daily in await self._dailies_like(header):
                lost = update(GAMES).where(
                    is_attempt_at(daily), GAMES.c.owner == header.owner, GAMES.c.home < GAMES.c.goal
                )
                await self.database.execute(lost.values(won_on_retry=True))
                if is_unhelped and header.retries and game.last_at < calendar.close_of(daily.date):
                    await self.database.execute(lost.values(came_back=True))
                if is_unhelped and may_be_made_up(daily.date, header.dealt_at + header.opening_ms, calendar):
                    await self.careers.amend_each(
                        [(header.owner, partial(Career.making_up, date=daily.date))]
                    )

    async def _dailies_like(self, header: Header) -> list[Daily]:
        """A retry may have come by the seed alone, so it is matched by that."""
        if header.retries:
            return [header.retries]
        challenge, seed = challenge_like(header.rules), header.deal.seed
        if not (challenge and seed) or "\0" in seed:
            return []
        dates = select(DAILY_SEEDS.c.date).filter_by(challenge=challenge, seed=seed)
        return [Daily(challenge, date) for date in await self.database.values(dates)]
