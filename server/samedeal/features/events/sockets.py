"""Makes each of an entrant's sockets follow the event, on whichever node or device they joined."""

from contextlib import suppress

from samedeal.core.caller import Caller
from samedeal.core.feeds.hub import Hub
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.wiring import Service
from samedeal.features.events.feed import EventFeeds
from samedeal.features.events.rounds import event_key
from samedeal.features.events.store import EventStore
from samedeal.store.errors import Unavailable

_JOINED = "joined"


class EntrantSockets(Service):
    hub: Hub
    feeds: EventFeeds
    sockets: PlayerSockets
    event_store: EventStore

    def __post_init__(self) -> None:
        self.sockets.on_notice[_JOINED] = self._on_join

    async def announce_join(self, player: str, code: str) -> None:
        await self.sockets.tell(player, _JOINED, code)

    async def follow_entries(self, caller: Caller) -> None:
        with suppress(Unavailable):
            for code in await self.event_store.entered(caller.player):
                if caller in self.sockets:  # it may have closed meanwhile
                    self.feeds.follow_as_entrant(caller.outbox, code)

    def _on_join(self, caller: Caller, code: str) -> None:
        """Nobody's share pays for this, so it reads nothing unless notices were lost."""
        feed = self.hub.feed(event_key(code))
        if not code:
            self.hub.spawn(self.follow_entries(caller))
        elif not (feed and caller.outbox in feed.players):
            self.feeds.follow_as_entrant(caller.outbox, code)
