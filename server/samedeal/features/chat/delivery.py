"""Sends each post at most once, since a chat cannot take one back and the site has all that it says.

A post is marked as sent before it goes. It is tried again only if the service cannot have shown it.
"""

import structlog

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.features.chat.posts import REMINDER_MS, Posts
from samedeal.features.chat.store import ChatStore
from samedeal.features.chat.webhooks import Sender, quote_for, service_of
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events.event import Event
from samedeal.features.events.store import EventStore
from samedeal.model.calendar import ONE_DAY
from samedeal.model.header import Header

logger = structlog.get_logger()
RETRY_AFTER_S = (5, 30, 180, 900, 3600)
_SETTLING_MS = 2_000
"""A post waits this long, in case its event is changed again at once."""
_NEWSWORTHY_MS = 60_000
_SUNDAY = 6


class Delivery(Service):
    store: ChatStore
    posts: Posts
    sender: Sender
    clubs: ClubStore
    clock: Clock
    event_store: EventStore

    async def follow_event(self, event: Event) -> None:
        if event.club is None or not await self.clubs.get(event.club):
            return
        soon = self.clock.now() + _SETTLING_MS
        announced = await self.store.announced_start(event.club, edition := f"{event.code}:{event.edition}")
        if announced and (change := _change_since(announced, event, self.clock.now())):
            await self.store.requeue(event.club, f"{change}:{edition}", soon)
        if event.status == "scheduled" and event.starts_at:
            at = max(soon, event.starts_at - REMINDER_MS)
            if announced and at == soon:  # The news of the change takes the place of a second reminder.
                return
            post = f"reminder:{event.code}:{event.starts_at // REMINDER_MS}"  # a small change is no news
            await self.store.queue(event.club, post, at, may_move=at > soon)
        elif event.status == "finished":
            await self.store.queue(event.club, f"result:{event.code}:{event.edition}", soon)

    async def follow_ruling(self, header: Header) -> None:
        """Corrects the result of an edition that was posted as provisional."""
        stored = await self.event_store.get(header.round.event) if header.round else None
        if not (header.round and stored and stored.event.club and await self.store.get(stored.event.club)):
            return
        edition, now = f"{header.round.event}:{header.round.edition}", self.clock.now()
        has_ended = stored.event.edition > header.round.edition or stored.event.status == "finished"
        if has_ended and not await self.store.is_waiting(stored.event.club, f"result:{edition}"):
            await self.store.requeue(stored.event.club, f"correction:{edition}", now + _SETTLING_MS)

    async def run_digest_timer(self, club: str) -> None:
        """Queues the day that has closed last, and waits for the next."""
        calendar, now, closed = self.clock.calendar, self.clock.now(), self.clock.today() - ONE_DAY
        if calendar.close_of(closed) > now:
            closed -= ONE_DAY
        if (webhook := await self.store.get(club)) and calendar.close_of(closed) > webhook.set_at:
            await self.store.queue(club, f"day:{closed}", now)
            if closed.weekday() == _SUNDAY:
                await self.store.queue(club, f"week:{closed}", now + _SETTLING_MS)
        # A minute later, by when the attempts that were closed are on the board.
        await self.store.put_digest_off(club, calendar.close_of(closed + ONE_DAY) + 60_000)

    async def send(self, name: str) -> None:
        club_id, post = name.split(":", 1)
        webhook, club, now = await self.store.get(club_id), await self.clubs.get(club_id), self.clock.now()
        if webhook and now < webhook.not_before and await self.store.is_waiting(club_id, post):
            return await self.store.put_off(club_id, post, webhook.not_before)
        text = webhook and club and await self.posts.text(club, post, quote_for(service_of(webhook.address)))
        if not (webhook and text) or webhook.is_gone:
            return await self.store.drop(club_id, post, now)
        if (tries := await self.store.take(club_id, post, now)) is None:
            return None
        await self._note_announcement(club_id, post, now)
        outcome = await self.sender.post(webhook.address, text)
        await self.store.note(club_id, webhook, outcome, now := self.clock.now())
        if outcome.may_pass and not outcome.may_have_arrived and tries <= len(RETRY_AFTER_S):
            await self.store.put_off(
                club_id, post, now + (outcome.wait_ms or 1000 * RETRY_AFTER_S[tries - 1])
            )
        elif outcome.problem:
            logger.warning("a post to a club's chat was given up", club=club_id, problem=outcome.problem)
        return None

    async def _note_announcement(self, club: str, post: str, now: int) -> None:
        kind, code, *_ = post.split(":")
        if kind in ("reminder", "moved", "begun", "cancelled") and (
            stored := await self.event_store.get(code)
        ):
            event = stored.event
            starts_at = (event.starts_at or 0) if event.status == "scheduled" else 0
            await self.store.note_announced(club, f"{code}:{event.edition}", starts_at, now)


def _change_since(announced: int, event: Event, now: int) -> str | None:
    """What has become of a start that the chat was told of."""
    if event.cancelled:
        return "cancelled" if now < announced + REMINDER_MS else None
    if event.status == "scheduled":
        return "moved" if abs((event.starts_at or 0) - announced) >= _NEWSWORTHY_MS else None
    return "begun" if now < announced - _NEWSWORTHY_MS else None
