"""Requests about a race."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from functools import partial

from samedeal.core.caller import Caller
from samedeal.core.feeds.feed import Follower
from samedeal.core.quotas import Quotas
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.seats import Seats
from samedeal.features.races.service import Races
from samedeal.features.races.store import RaceStore, race_key
from samedeal.features.races.stories import Stories
from samedeal.features.races.views import RaceViews
from samedeal.model.race import RaceState
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class RaceHandlers(Service):
    races: Races
    feeds: RaceFeeds
    stories: Stories
    quotas: Quotas
    seats: Seats
    views: RaceViews
    race_store: RaceStore
    before_leave: list[Callable[[Follower, str], str]] = field(default_factory=list)
    """Each returns the race that is really to be left, since matchmaking can move a player."""
    after_start: list[Callable[[answers.Race], Awaitable[None]]] = field(default_factory=list)

    @handles(cost=2)
    async def my_seats(self, caller: Caller, request: requests.Seats) -> answers.Seats:
        return {
            "type": "seats",
            "races": [one.race.code for one in await self.seats.unfinished(caller.player)],
        }

    @handles(cost=5)
    async def race_create(self, caller: Caller, request: requests.RaceCreate) -> answers.Race:
        return await self.feeds.snapshot(
            caller.outbox, await self.races.create(caller.player, request, caller.key_of(request))
        )

    @handles(cost=2)
    async def race_join(self, caller: Caller, request: requests.RaceJoin) -> answers.Race:
        return await self._after(caller, request.race, self.races.join)

    @handles(cost=20, may_be_overtaken=True)
    async def race_story(self, caller: Caller, request: requests.RaceStory) -> answers.RaceStory:
        return await self.stories.story(
            caller.player, await self._checked(caller, request.race), request.wait
        )

    @handles(cost=2, is_slow=True)
    async def race_start(self, caller: Caller, request: requests.RaceStart) -> answers.Race:
        race = await self._after(caller, request.race, self.races.start)
        for step in self.after_start:
            await step(race)
        return race

    @handles(cost=2)
    async def race_leave(self, caller: Caller, request: requests.RaceLeave) -> answers.Race:
        code = await self._checked(caller, request.race)
        for step in self.before_leave:
            code = step(caller.outbox, code)
        state = await (self.races.leave_lobby if request.lobby_only else self.races.leave)(
            caller.player, code
        )
        if caller.player in state.race.seats:
            return await self.feeds.snapshot(caller.outbox, state)
        self.feeds.unfollow(caller.outbox, code)
        return await self.views.snapshot(state, caller.player)

    @handles(cost=2)
    async def race_add_bot(self, caller: Caller, request: requests.RaceAddBot) -> answers.Race:
        adding = partial(self.races.add_bot, strength=request.strength, key=caller.key_of(request))
        return await self._after(caller, request.race, adding)

    @handles(cost=5, is_slow=True)
    async def race_head_start(self, caller: Caller, request: requests.RaceHeadStart) -> answers.Race:
        giving = partial(self.races.give_head_start, racer=request.player, level=request.level)
        return await self._after(caller, request.race, giving)

    @handles(cost=2)
    async def race_kick(self, caller: Caller, request: requests.RaceKick) -> answers.Race:
        return await self._after(caller, request.race, partial(self.races.kick, kicked=request.player))

    @handles(cost=2)
    async def race_readmit(self, caller: Caller, request: requests.RaceReadmit) -> answers.Race:
        return await self._after(caller, request.race, partial(self.races.readmit, removed=request.player))

    @handles(cost=2)
    async def race_end(self, caller: Caller, request: requests.RaceEnd) -> answers.Race:
        return await self._after(caller, request.race, self.races.end)

    @handles(cost=5, is_slow=True)
    async def race_rematch(self, caller: Caller, request: requests.RaceRematch) -> answers.Race:
        code = await self._checked(caller, request.race)
        state = await self.races.rematch(caller.player, code)
        self.feeds.unfollow(caller.outbox, code)
        return await self.feeds.snapshot(caller.outbox, state)

    @handles(cost=15, can_resend=False)
    async def race_react(self, caller: Caller, request: requests.RaceReact) -> answers.Ok:
        await self.races.react(caller.player, await self._checked(caller, request.race), request.emoji)
        return {"type": "ok"}

    async def unwatch(self, caller: Caller, request: requests.Watch) -> None:
        self.feeds.unfollow(caller.outbox, request.race or "")

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Race:
        state = await self.races.get(await self._checked(caller, request.race or ""))
        feed = caller.outbox.feeds.get(race_key(state.race.code))
        return await self.feeds.snapshot(
            caller.outbox, state, as_watcher=feed is None or caller.outbox in feed.watchers
        )

    async def _after(
        self, caller: Caller, code: str, act: Callable[[str, str], Awaitable[RaceState]]
    ) -> answers.Race:
        return await self.feeds.snapshot(
            caller.outbox, await act(caller.player, await self._checked(caller, code))
        )

    async def _checked(self, caller: Caller, code: str) -> str:
        if race_key(code) not in caller.outbox.feeds:
            try:
                await self.quotas.guess(caller.address, partial(self.race_store.exists, code))
            except Refusal:
                # One guesser in a classroom must not lock the others out of their own race.
                state = await self.race_store.get(code)
                if state is None or caller.player not in state.race.seats:
                    raise
        return code
