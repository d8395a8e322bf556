"""Notices when there is something to tell a player, and queues it under a name that says what."""

import datetime
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import func, select

from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import HAS_NOT_LEFT, MEMBERSHIPS
from samedeal.features.events.lifecycle import AWAY_MS
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.store import ENTRIES, EVENTS, EventStore
from samedeal.features.matches.store import Side
from samedeal.features.reminders.store import SUBSCRIBERS, ReminderStore
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable
from samedeal_protocol import answers

EVENT_NOTICE_MS = 300_000
_START_WORTH_JOINING_MS = 60_000
_IGNORED_FOR = datetime.timedelta(days=7)
_REMINDERS_AT_ONCE = 50


class Occasions(Service):
    store: ReminderStore
    database: Database
    events: EventStore
    rounds: RoundStore
    clock: Clock

    async def look(self) -> None:
        await self._announce_events()
        await self._remind()

    async def games_ended(self, games: Sequence[Game]) -> None:
        """Whose result has really been beaten is decided as the message is worded."""
        attempts = [game.header.id for game in games if game.header.daily and game.has_moved]
        if not attempts:
            return
        theirs, mine, mate = GAMES.alias(), GAMES.alias(), MEMBERSHIPS.alias()
        query = (
            select(mine.c.owner, mine.c.challenge, mine.c.date)
            .join_from(theirs, MEMBERSHIPS, (MEMBERSHIPS.c.player == theirs.c.owner) & HAS_NOT_LEFT)
            .join(mate, (mate.c.club == MEMBERSHIPS.c.club) & mate.c.left_at.is_(None))
            .join(SUBSCRIBERS, SUBSCRIBERS.c.player == mate.c.player)
            .join(mine, (mine.c.owner == mate.c.player) & (mine.c.date == theirs.c.date))
            .where(
                theirs.c.id.in_(attempts), mine.c.challenge == theirs.c.challenge, mine.c.id != theirs.c.id
            )
            .where(mine.c.home <= theirs.c.home)
        )
        beaten: dict[Daily, set[str]] = {}
        for player, challenge, date in await self.database.rows(query):
            beaten.setdefault(Daily(challenge, date), set()).add(player)
        for (challenge, date), players in beaten.items():
            await self.store.queue(
                players, f"beaten {challenge} {date}", self.clock.now(), self.clock.calendar.end_of(date)
            )

    async def match_decided(self, side: Side) -> None:
        await self.store.queue(
            [side.player], f"match {side.game}", now := self.clock.now(), now + DAY_MS // 2
        )

    async def race_started(self, race: answers.Race) -> None:
        away = [one["id"] for one in race["players"] if not one["connected"]]
        with suppress(Unavailable):  # A race starts without the database.
            now = self.clock.now()
            await self.store.queue(away, f"start race {race['race']}", now, now + _START_WORTH_JOINING_MS)

    async def skip_overdue(self) -> None:
        """After a restore, since whatever fell due since the backup may have been sent."""
        await self._remind()
        await self.store.give_up_overdue(self.clock.now())

    async def _announce_events(self) -> None:
        now = self.clock.now()
        for event in await self.events.find(EVENTS.c.due_at.between(now, now + EVENT_NOTICE_MS)):
            if event.round or not event.next_round_at:
                continue
            entrants = select(ENTRIES.c.player).join(SUBSCRIBERS, SUBSCRIBERS.c.player == ENTRIES.c.player)
            players = await self.database.values(
                entrants.where(ENTRIES.c.event == event.code, ENTRIES.c.edition == event.edition).where(
                    ~ENTRIES.c.has_left, ~ENTRIES.c.is_removed
                )
            )
            seen = await self.rounds.last_seen(event.code) if players else {}
            away = [player for player in players if now - seen.get(player, 0) >= AWAY_MS]
            # A small change of its time is no news. The second lets presence be noted first.
            name = f"start event {event.code} {event.next_round_at // EVENT_NOTICE_MS}"
            await self.store.queue(away, name, now + 1000, event.next_round_at + _START_WORTH_JOINING_MS)

    async def _remind(self) -> None:
        while due := await self.store.due_reminders(now := self.clock.now(), _REMINDERS_AT_ONCE):
            by_time = dict[int, list[str]]()
            last = select(GAMES.c.owner, func.max(GAMES.c.dealt_at)).where(GAMES.c.date.is_not(None))
            query = last.where(GAMES.c.owner.in_([one[0] for one in due])).group_by(GAMES.c.owner)
            played_at = dict[str, int](await self.database.rows(query))
            for player, wishes, wished_at, due_at in due:
                # These are the player's own dates, since the site's day can turn in their afternoon.
                today, played_on = wishes.date_at(due_at), wishes.date_at(played_at.get(player, 0))
                if played_on != today and today - max(played_on, wishes.date_at(wished_at)) <= _IGNORED_FOR:
                    by_time.setdefault(due_at, []).append(player)
            for due_at, players in by_time.items():
                await self.store.queue(
                    players, f"daily {self.clock.calendar.date_at(due_at)}", due_at, due_at + HOUR_MS
                )
            await self.store.set_reminders(
                {player: wishes.next_reminder(now) for player, wishes, *_ in due}, now
            )
