"""Begins a player's attempt at a daily, and records it when it ends."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from samedeal.core.clock import Clock
from samedeal.core.games.service import Games
from samedeal.core.pace import PaceCheck
from samedeal.core.players.store import PlayerStore
from samedeal.features.dailies.claims import LASTS_DAYS, AttemptClaims
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.deals.supply import DealSupply
from samedeal.model.calendar import Calendar
from samedeal.model.daily import CHALLENGES, Daily, challenge_like
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Attempt, streaks_of
from samedeal.model.ids import new_id
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName


@dataclass(kw_only=True)
class Dailies:
    claims: AttemptClaims
    history: HistoryStore
    supply: DealSupply
    games: Games
    players: PlayerStore
    pace: PaceCheck
    clock: Clock

    async def adopt_time_zone(self, zone: str | None) -> None:
        """At once if no daily of these days has been dealt, and otherwise over the next day or two."""
        while zone and (calendar := self.clock.calendar).zone != zone:
            near = [self.clock.daily(name, days) for name in CHALLENGES for days in range(-2, 3)]
            in_use = any(seed for seed, _ in await asyncio.gather(*map(self.supply.daily_seeds.get, near)))
            await self.clock.propose(calendar.moved_to(zone, self.clock.now()) if in_use else Calendar(zone))

    async def ready_today(self, challenge: ChallengeName) -> Daily:
        """Waits until today's daily has its deal, which can take it into tomorrow."""
        while True:
            daily = self.clock.daily(challenge)
            await self.supply.daily_deal(daily)
            if daily.date == self.clock.today():
                return daily

    async def attempt_at(self, player: str, daily: Daily) -> Game:
        """Deals the player's one attempt, or returns it."""
        if ended := await self.history.get(player, daily):
            game = await self.games.find(ended.game)
            if game is None:
                raise Refusal.of("try_used")
            return game
        deal, now = await self.supply.daily_deal(daily), self.clock.now()
        proposed = Header(
            new_id(),
            player,
            daily.rules,
            deal,
            now,
            ranked=True,
            deadline=self.clock.calendar.close_of(daily.date),
        )
        return await self.games.begin(await self.claims.claim(proposed))

    async def has_begun(self, player: str, challenge: ChallengeName) -> bool:
        return await self.claims.get(player, self.clock.daily(challenge)) is not None

    async def record(self, game: Game) -> None:
        header = game.header
        if header.kind == "daily" and header.deal.daily:
            is_held = self.pace.is_too_fast(game) and not (await self.players.account(header.owner)).bot
            attempt = Attempt(header.id, game.result, "too_fast" if is_held else None)
            await self.history.add(header.owner, header.deal.daily, attempt)
        elif game.status == "won" and header.is_known and header.deal.seed:
            await self._note_retry(header)

    async def played_streak(self, player: str, history: Mapping[Daily, Attempt]) -> int:
        """Days in a row with an attempt in which a card was moved. One that is still open counts too."""
        ended = {daily: one for daily, one in history.items() if one.withheld != "hidden"}
        unmoved = await self.games.store.ended_unmoved(
            [one.game for daily, one in ended.items() if one.result.home == daily.home_at_deal]
        )
        days = {daily.date for daily, one in ended.items() if one.game not in unmoved}
        for daily in self._claimable():
            claim = None if daily.date in days else await self.claims.get(player, daily)
            game = claim and await self.games.find(claim.id)
            if game and not game.ended and game.has_moved:
                days.add(daily.date)
        return streaks_of(days, self.clock.today()).current

    async def games_of(self, player: str) -> list[str]:
        claims = [await self.claims.get(player, daily) for daily in self._claimable()]
        ended = (await self.history.of(player)).values()
        return [*(claim.id for claim in claims if claim), *(attempt.game for attempt in ended)]

    async def erase(self, player: str) -> None:
        for daily in self._claimable():
            await self.claims.erase(player, daily)
        await self.history.erase(player)

    async def restore_claim(self, game: Game) -> None:
        if game.header.kind == "daily":
            await self.claims.claim(game.header)

    async def build_histories(self) -> None:
        """Format 1 had boards, but nothing that led from a player to their results."""
        async for archived in self.games.store.every_archived():
            await self.history.add(archived.owner, archived.daily, Attempt(archived.id, archived.result))

    async def _note_retry(self, won: Header) -> None:
        """A retry may have come by the seed alone, so it is matched to a lost attempt by that."""
        challenge, history = challenge_like(won.rules), await self.history.of(won.owner)
        lost = [
            daily for daily, one in history.items() if daily.challenge == challenge and not one.result.won
        ]
        seeds = await asyncio.gather(*map(self.supply.daily_seeds.get, lost))
        for daily, (seed, _) in zip(lost, seeds, strict=True):
            if seed == won.deal.seed:
                await self.history.note_won_on_retry(won.owner, daily)

    def _claimable(self) -> list[Daily]:
        return [self.clock.daily(name, -days) for name in CHALLENGES for days in range(LASTS_DAYS + 1)]
