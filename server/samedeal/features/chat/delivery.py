"""Each post is a timer, so any node sends it, and tries again. A crash in mid-post can send one twice."""

from dataclasses import dataclass

import structlog

from samedeal.core.clock import Clock
from samedeal.core.timers import Task, TimerStore
from samedeal.features.chat.posts import REMINDER_MS, Posts
from samedeal.features.chat.store import DONE, ChatStore
from samedeal.features.chat.webhooks import TIMEOUT_S, Sender, quote_for, service_of
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events.event import Event
from samedeal.model.calendar import ONE_DAY

logger = structlog.get_logger()
RETRY_AFTER_S = (5, 30, 180, 900, 3600)
_AFTER_THE_WRITE_MS = 2_000
_SUNDAY = 6


@dataclass(kw_only=True)
class Delivery:
    store: ChatStore
    posts: Posts
    sender: Sender
    clubs: ClubStore
    timers: TimerStore
    clock: Clock

    async def follow_event(self, event: Event) -> None:
        """For an event that is about to be written. If it is not, the post finds nothing to say."""
        if event.club is None:
            return
        soon = self.clock.now() + _AFTER_THE_WRITE_MS
        if event.status == "scheduled" and event.starts_at:
            at = max(soon, event.starts_at - REMINDER_MS)
            post = f"reminder:{event.code}:{event.starts_at // REMINDER_MS}"  # a small change is no news
            await self._queue(event.club, post, at, may_move=at > soon)
        elif event.status == "finished":
            await self._queue(event.club, f"result:{event.code}:{event.edition}", soon)

    async def run_digest_timer(self, club: str) -> None:
        """Queues the day that has closed last, and waits for the next."""
        task, webhook = Task("digest", club), await self.store.get(club)
        if webhook is None or not await self.clubs.get(club):
            await self.timers.drop(task)
            await (self.store.erase(club) if webhook else self._keep_if_set_again(club))
            return
        calendar, now, closed = self.clock.calendar, self.clock.now(), self.clock.today() - ONE_DAY
        if calendar.close_of(closed) > now:
            closed -= ONE_DAY
        if calendar.close_of(closed) > webhook.set_at:
            await self._queue(club, f"day:{closed}", now)
            if closed.weekday() == _SUNDAY:
                await self._queue(club, f"week:{closed}", now + _AFTER_THE_WRITE_MS)
        # A minute later, by when the attempts that were closed are on the board.
        await self.timers.put(task, calendar.close_of(closed + ONE_DAY) + 60_000)

    async def run_post_timer(self, name: str) -> None:
        task, (club_id, post) = Task("post", name), name.split(":", 1)
        webhook, club = await self.store.get(club_id), await self.clubs.get(club_id)
        tries, now = await self.store.tries(club_id, post), self.clock.now()
        if webhook and now < webhook.not_before:
            return await self.timers.put(task, webhook.not_before)
        if webhook is None or club is None or tries == DONE:
            return await self.timers.drop(task)
        text = await self.posts.text(club, post, quote_for(service_of(webhook.address)))
        if text is None:
            return await self.timers.drop(task)

        await self.timers.put(task, now + 2000 * TIMEOUT_S)  # so that no other node takes it meanwhile
        outcome = await self.sender.post(webhook.address, text)
        tries_again = outcome.may_pass and tries < len(RETRY_AFTER_S)
        await self.store.set_tries(club_id, post, tries + 1 if tries_again else DONE)
        await self.store.note(club_id, webhook, outcome, now := self.clock.now())
        if tries_again:
            return await self.timers.put(task, now + (outcome.wait_ms or 1000 * RETRY_AFTER_S[tries]))
        if outcome.problem:
            logger.warning("a post to a club's chat was given up", club=club_id, problem=outcome.problem)
        return await self.timers.drop(task)

    async def _keep_if_set_again(self, club: str) -> None:
        if await self.store.get(club):
            await self.timers.put(Task("digest", club), self.clock.now())

    async def _queue(self, club: str, post: str, at: int, may_move: bool = False) -> None:
        task = Task("post", f"{club}:{post}")
        if (may_move or not await self.timers.has(task)) and not await self.store.tries(club, post):
            await self.timers.put(task, at)
