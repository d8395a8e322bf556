"""A race, and an attempt at a daily that is made in one."""

from collections.abc import Collection
from functools import partial

from samedeal.core.caller import Caller
from samedeal.core.games.contests import Contest, Scoreboard
from samedeal.core.games.fresh_deals import FreshDeals
from samedeal.features.dailies.contest import DailyContest
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.past import PastRaces
from samedeal.features.races.store import RaceStore, scoreboard_of
from samedeal.features.ratings.service import Ratings
from samedeal.model.career import Career
from samedeal.model.flag import Flag
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Held
from samedeal.model.race import RaceState
from samedeal.model.terms import Terms
from samedeal.store.database import Database
from samedeal_protocol.errors import Refusal


class RaceContest(Contest):
    terms = Terms(
        kind="race",
        mode="race",
        is_casual=False,
        is_listed=True,
        is_kept=True,
        has_rivals=True,
        counts_without_a_move=True,
        is_held_at_once=False,
        waits_out_outages=True,
    )
    is_raced = True
    database: Database
    store: RaceStore
    past: PastRaces
    lifecycle: RaceLifecycle
    feeds: RaceFeeds
    ratings: Ratings
    fresh_deals: FreshDeals

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        if (state := await self._running(header.race)) is None:
            return None
        race = state.race
        return [one for one in viewers if (state.has_ended(one) if one in race.seats else race.open_table)]

    async def is_ranking_on(self, fingerprint: str) -> bool:
        code = await self.fresh_deals.dealt_to(fingerprint)
        return isinstance(code, str) and await self._running(code) is not None

    def locks_deal(self, header: Header) -> bool:
        """A fresh deal or a daily's needs no lock, since it is nowhere else."""
        return header.deal.chosen and not header.bot

    async def check_is_over(self, header: Header) -> None:
        if await self._running(header.race):
            raise Refusal.of("race_not_over")

    def scoreboard(self, game: Game) -> Scoreboard:
        return scoreboard_of(game)

    def on_resumed(self, caller: Caller, game: Game) -> None:
        self.feeds.follow(caller.outbox, game.header.race or "", watching=False).invalidate()

    async def on_closed(self, game: Game) -> None:
        await self.lifecycle.advance_or_fail(
            game.header.race or ""
        )  # A failure keeps the game's timer going.

    async def on_ruled(self, flag: Flag, header: Header | None, counted: int) -> None:
        if header and header.race:
            self.database.after_commit(partial(self.store.touch, header.race))
            if counted and (state := await self.past.get(header.race)) and state.race.counts:
                games = await self.lifecycle.games_in(state.race)
                await self.ratings.recount(self.lifecycle.finish_of(state.race, games), flag.player, counted)

    async def _running(self, code: str | None) -> RaceState | None:
        state = await self.store.get_open(code or "")
        return state if state and state.race.status != "finished" else None


class DailyRaceContest(RaceContest):
    """It counts as the daily does, and is followed as a race is."""

    terms = DailyContest.terms
    daily: DailyContest

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return await self.daily.is_ranking_on(fingerprint)

    def count(self, career: Career, game: Game, too_fast: bool, held: Held | None) -> Career:
        return self.daily.count(career, game, too_fast, held)

    async def on_closed(self, game: Game) -> None:
        await self.daily.on_closed(game)
        await super().on_closed(game)
