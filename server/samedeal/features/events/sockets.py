"""Makes each of an entrant's sockets follow the event, on whichever node or device they joined."""

from contextlib import suppress
from dataclasses import dataclass, field

from samedeal.core.caller import Caller
from samedeal.core.feeds.hub import Hub
from samedeal.features.events.feed import EventFeeds
from samedeal.features.events.store import event_key
from samedeal.store.errors import Unavailable
from samedeal_protocol import requests

JOINS = "{samedeal}:joins"


@dataclass(kw_only=True)
class EntrantSockets:
    hub: Hub
    feeds: EventFeeds
    _callers: dict[str, tuple[Caller, ...]] = field(default_factory=dict)

    async def add(self, caller: Caller) -> None:
        if not self._callers:
            self.hub.channels.listen(JOINS, self._on_join)
        self._callers[caller.player] = (*self._callers.get(caller.player, ()), caller)
        await self._follow(caller)

    async def remove(self, caller: Caller) -> None:
        if others := tuple(one for one in self._callers.get(caller.player, ()) if one is not caller):
            self._callers[caller.player] = others
        elif self._callers.pop(caller.player, None) and not self._callers:
            self.hub.channels.stop_listening(JOINS)

    async def announce_join(self, player: str, code: str) -> None:
        await self.hub.channels.publish(JOINS, f"{player} {code}")

    async def follow_again(self, caller: Caller, request: requests.Watch) -> None:
        if request.event:
            await self._follow(caller)

    def _on_join(self, message: str) -> None:
        """Nobody's share pays for this, so it reads nothing, and passes over those who follow already."""
        player, _, code = message.partition(" ")
        for caller in self._callers.get(player, ()):
            feed = self.hub.feed(event_key(code))
            if not (feed and caller.outbox in feed.players):
                self.feeds.follow_as_entrant(caller.outbox, code)

    async def _follow(self, caller: Caller) -> None:
        with suppress(Unavailable):
            for event, _ in await self.feeds.entries.under_way(caller.player):
                if caller in self._callers.get(caller.player, ()):  # it may have closed meanwhile
                    self.feeds.follow_as_entrant(caller.outbox, event.code)
