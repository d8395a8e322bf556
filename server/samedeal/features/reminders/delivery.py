"""Sends each message at most once. It is marked as sent before it goes, under a lock that all nodes share."""

import asyncio
import datetime
from collections import defaultdict
from collections.abc import Iterator

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.features.reminders.notes import Notes
from samedeal.features.reminders.sender import Sender
from samedeal.features.reminders.store import Push, ReminderStore
from samedeal.language import ENGLISH, best_language
from samedeal.model.calendar import DAY_MS
from samedeal.settings import Settings
from samedeal.shares import Share, metered
from samedeal.store.database import Database

MOST_A_DAY = 3
"""Apart from starts."""
_TAKEN_AT_ONCE, _SENT_AT_ONCE = 64, 16


class Delivery(Service):
    store: ReminderStore
    notes: Notes
    sender: Sender
    database: Database
    clock: Clock
    settings: Settings

    def __post_init__(self) -> None:
        self._share = Share(0.3, burst_s=0.005)

    async def send_due(self) -> None:
        while await self.store.due(self.clock.now(), 1):
            pushes = iter(await self._take())
            lanes = (metered(self._send_each(pushes), self._share) for _ in range(_SENT_AT_ONCE))
            if sent := [push for lane in await asyncio.gather(*lanes) for push in lane]:
                await self.store.note_told(sent, self.clock.now())

    async def shut_out(self, player: str) -> None:
        if self.settings.invite_only:
            await self.store.unsubscribe(player)

    async def expire(self) -> None:
        await self.store.expire(self.clock.now() - 2 * DAY_MS)

    async def _take(self) -> list[Push]:
        """Those that are to go now. The others that were due are put off, or given up."""
        async with self.database.transaction("pushes"):
            due = await self.store.due(now := self.clock.now(), _TAKEN_AT_ONCE)
            sent: dict[tuple[str, datetime.date], set[str]] = defaultdict(set)
            for player, name, date in await self.store.sent({push.to.player for push in due}):
                if not name.startswith("start"):
                    sent[player, date].add(name)
            changes: list[tuple[Push, int | None, datetime.date | None]] = []
            for push in due:
                at = push.wishes.awake_from(max(now, push.to.not_before))
                names = sent[push.to.player, today := push.wishes.date_at(now)]
                if at >= push.stale_at or push.kind not in push.wishes.kinds:
                    changes.append((push, None, None))
                elif at > now:
                    changes.append((push, at, None))
                elif push.kind == "start":
                    changes.append((push, None, today))
                elif len(names | {push.name}) <= MOST_A_DAY:
                    changes.append((push, None, today))
                    names.add(push.name)
                else:
                    changes.append((push, None, None))
            await self.store.settle(changes)
        return [push for push, _, sent_on in changes if sent_on]

    async def _send_each(self, pushes: Iterator[Push]) -> list[Push]:
        """Returns those that may have arrived."""
        sent = []
        for push in pushes:
            if self.clock.now() >= push.stale_at:  # Those before it took long.
                continue
            # `samedeal admin` may have banned them without knowing that the site is private.
            if push.is_banned and self.settings.invite_only:
                await self.shut_out(push.to.player)
                continue
            language = best_language(push.to.language) or ENGLISH
            if not (note := await self.notes.note(push.to.player, push.name, language)):
                await self.store.forget(push)
            elif await self.store.is_subscribed(push.to):  # Its device may have left while it waited.
                outcome = await self.sender.send(push.to, note, push.stale_at, is_urgent=push.kind == "start")
                if outcome.again_at:
                    await self.store.settle([(push, outcome.again_at, None)])
                else:
                    sent.append(push)
        return sent
