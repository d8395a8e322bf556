"""Requests about an event."""

from collections.abc import Callable

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.feeds.hub import Hub
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.events.entries import Entries
from samedeal.features.events.event import Event
from samedeal.features.events.feed import ROWS, EventFeeds
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.rounds import event_key
from samedeal.features.events.service import Events
from samedeal.features.events.sockets import EntrantSockets
from samedeal.features.events.views import EventViews
from samedeal_protocol import answers, requests


class EventHandlers(Service):
    service: Events
    entries: Entries
    views: EventViews
    feeds: EventFeeds
    sockets: EntrantSockets
    lifecycle: EventLifecycle
    clock: Clock
    hub: Hub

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
        def change(event: Event) -> Event:
            if request.type == "event_start":
                is_next = request.round in (None, event.round + 1)
                return event.counting_down(self.clock.now()) if is_next else event
            return event.ending_round(self.clock.now()) if request.round in (None, event.round) else event

        return await self._changed(caller, request.event, change, ends=request.type != "event_start")

    @handles(cost=10)
    async def event_pause(self, caller: Caller, request: requests.EventPause) -> answers.EventPage:
        return await self._changed(
            caller, request.event, lambda event: event.pausing(request.paused, self.clock.now())
        )

    @handles(cost=10)
    async def event_skip(self, caller: Caller, request: requests.EventSkip) -> answers.EventPage:
        return await self._changed(
            caller, request.event, lambda event: event.skipping(request.starts_at, self.clock.now())
        )

    @handles(cost=10)
    async def event_finish(self, caller: Caller, request: requests.EventFinish) -> answers.EventPage:
        return await self._changed(
            caller, request.event, lambda event: event.finishing_early(self.clock.now()), ends=True
        )

    @handles(cost=20)
    async def event_again(self, caller: Caller, request: requests.EventAgain) -> answers.EventPage:
        for player in await self.service.again(caller.player, request.event):
            await self.sockets.announce_join(player, request.event)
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

    async def unwatch(self, caller: Caller, request: requests.Watch) -> None:
        self.hub.unfollow(caller.outbox, event_key(request.event or ""))
        await self.sockets.follow_entries(caller)

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.EventPage:
        snapshot = await self.views.snapshot(request.event or "")
        page = snapshot.page(0, ROWS, ROWS)
        return await self.feeds.answer(caller.outbox, snapshot, page, watches=True, sits_out=request.screen)

    async def _changed(
        self, caller: Caller, code: str, change: Callable[[Event], Event], ends: bool = False
    ) -> answers.EventPage:
        """If the change `ends` a round, that is scored before the answer."""
        await self.service.as_owner(caller.player, code, change)
        if ends:
            await self.lifecycle.advance(code)
        return await self._shown(caller, code)

    async def _shown(self, caller: Caller, code: str) -> answers.EventPage:
        snapshot = await self.views.snapshot(code)
        return await self.feeds.answer(caller.outbox, snapshot, snapshot.page(0, ROWS, ROWS))
