"""Tells those who look at a board that it has changed. Each then asks for the page that they show."""

from typing import TYPE_CHECKING

from samedeal.model.daily import Daily
from samedeal.services.feeds.feed import Feed
from samedeal.store import keys
from samedeal_protocol import answers

if TYPE_CHECKING:
    from samedeal.services.feeds.hub import Hub


class BoardFeed(Feed):
    pause_s = 1.0

    def __init__(self, hub: "Hub", daily: Daily) -> None:
        super().__init__(hub, keys.board(daily))
        self._daily = daily
        self._total = self._version = -1

    @property
    def needs_heartbeat(self) -> bool:
        return False

    async def renew(self) -> None:
        self.audience_changed = False

    async def refresh(self) -> None:
        total = await self.hub.store.boards.total(self._daily)
        if total != self._total:  # it can fall too, when a result is taken off
            self._total, self._version = total, self._version + 1
        challenge, date = self._daily
        changed = answers.BoardChanged(type="board_changed", challenge=challenge, date=str(date), total=total)
        self.deliver(self.followers, self._version, changed)
