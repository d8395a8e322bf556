"""Requests about an event."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.clubs.service import Clubs
from samedeal.features.events.entries import Entries
from samedeal.features.events.feed import ROWS, EventFeeds
from samedeal.features.events.listings import Listings
from samedeal.features.events.rounds import event_key
from samedeal.features.events.service import Events
from samedeal.features.events.sockets import EntrantSockets
from samedeal.features.events.views import EventViews
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class EventHandlers:
    service: Events
    entries: Entries
    listings: Listings
    views: EventViews
    feeds: EventFeeds
    sockets: EntrantSockets
    clubs: Clubs

    @handles(cost=20)
    async def event_create(self, caller: Caller, request: requests.EventCreate) -> answers.EventPage:
        return await self._shown(caller, await self.service.create(caller, request))

    @handles(cost=5)
    async def event(self, caller: Caller, request: requests.Event) -> answers.EventPage:
        snapshot = await self.views.snapshot(request.event, request.edition)
        page = snapshot.page(request.offset, request.limit, request.limit)
        if snapshot.live.event.ended_at is not None:
            return snapshot.cut_to(caller.player, page, is_dealt=False)
        return await self.feeds.answer(caller.outbox, snapshot, page)

    @handles(cost=10)
    async def event_enter(self, caller: Caller, request: requests.EventEnter) -> answers.EventPage:
        act = self.entries.join if request.type == "event_join" else self.entries.leave
        await act(caller.player, request.event)
        if request.type == "event_join":
            self.feeds.thin_out(caller.outbox, request.event)
            await self.sockets.announce_join(caller.player, request.event)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_edit(self, caller: Caller, request: requests.EventEdit) -> answers.EventPage:
        await self.service.edit(caller.player, request)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_step(self, caller: Caller, request: requests.EventStep) -> answers.EventPage:
        act = self.service.start if request.type == "event_start" else self.service.end_round
        await act(caller.player, request.event, request.round)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_pause(self, caller: Caller, request: requests.EventPause) -> answers.EventPage:
        await self.service.pause(caller.player, request.event, request.paused)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_skip(self, caller: Caller, request: requests.EventSkip) -> answers.EventPage:
        await self.service.skip(caller.player, request.event, request.starts_at)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_finish(self, caller: Caller, request: requests.EventFinish) -> answers.EventPage:
        await self.service.finish(caller.player, request.event)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_cancel(self, caller: Caller, request: requests.EventCancel) -> answers.EventPage:
        await self.service.cancel(caller.player, request.event)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def event_player(self, caller: Caller, request: requests.EventPlayer) -> answers.EventPage:
        acts = {
            "event_remove": self.service.remove,
            "event_readmit": self.service.readmit,
            "event_hand_over": self.service.hand_over,
        }
        await acts[request.type](caller.player, request.event, request.player)
        return await self._shown(caller, request.event)

    @handles(cost=10)
    async def events(self, caller: Caller, request: requests.Events) -> answers.Events:
        if request.club is None:
            return {"type": "events", "events": await self.listings.for_home(caller.player)}
        club = await self.clubs.readable(caller.player, request.club)
        return {"type": "events", "events": await self.listings.of_club(caller.player, club.id)}

    def channel(self, request: requests.Watch) -> str:
        return event_key(request.event or "")

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.EventPage:
        snapshot = await self.views.snapshot(request.event or "")
        page = snapshot.page(0, ROWS, ROWS)
        return await self.feeds.answer(caller.outbox, snapshot, page, watches=True, sits_out=request.screen)

    async def _shown(self, caller: Caller, code: str) -> answers.EventPage:
        snapshot = await self.views.snapshot(code)
        return await self.feeds.answer(caller.outbox, snapshot, snapshot.page(0, ROWS, ROWS))
