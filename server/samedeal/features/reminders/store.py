"""Who wants what, on which devices, and how far each message has got."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    ForeignKeyConstraint,
    Index,
    Table,
    bindparam,
    delete,
    select,
    update,
)

from samedeal.core.players.store import PLAYERS
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import DEVICES, MOST_DEVICES
from samedeal.features.reminders.schedule import Wishes
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, number, reference, text

SUBSCRIBERS = Table(
    "push_subscribers",
    METADATA,
    reference("player", "players.id", primary_key=True),
    *map(text, ("time_zone", "kinds")),
    *map(number, ("hour", "wished_at")),
    Column("remind_at", BigInteger, nullable=False, index=True),
)
SUBSCRIPTIONS = Table(
    "push_subscriptions",
    METADATA,
    Column("endpoint", Id, primary_key=True),
    *(Column(name, Id, nullable=False) for name in ("player", "token_hash")),
    *map(text, ("p256dh", "auth", "language", "origin")),
    *map(number, ("made_at", "not_before")),
    ForeignKeyConstraint(["player", "token_hash"], list(DEVICES.primary_key), ondelete="CASCADE"),
    Index("push_subscriptions_by_device", "player", "token_hash"),
)
PUSHES = Table(
    "pushes",
    METADATA,
    reference("endpoint", "push_subscriptions.endpoint", primary_key=True),
    Column("name", Id, primary_key=True, comment="Its kind, and then what it is about."),
    Column("due_at", BigInteger, index=True, comment="Null once it has been sent, or given up."),
    number("stale_at"),
    Column("sent_on", Date, comment="In its player's zone."),
)
TOLD = Table(
    "push_told",
    METADATA,
    reference("player", "push_subscribers.player", primary_key=True),
    Column("name", Id, primary_key=True),
    Column("sent_on", Date, nullable=False),
    number("stale_at"),
)
"""What each player has been sent, so that a new subscription brings no repeat and no fresh count."""
_WISHES = SUBSCRIBERS.c["time_zone", "hour", "kinds"]
_ONE_PUSH = (PUSHES.c.endpoint == bindparam("its_endpoint")) & (PUSHES.c.name == bindparam("its_name"))


class Subscription(NamedTuple):
    endpoint: str
    player: str
    p256dh: str
    auth: str
    language: str
    origin: str
    """Of the page that made it."""
    not_before: int = 0
    """Its service has asked for a pause until then."""


class Push(NamedTuple):
    name: str
    stale_at: int
    to: Subscription
    wishes: Wishes
    is_banned: bool

    @property
    def kind(self) -> str:
        return self.name.split()[0]


class ReminderStore(Service):
    database: Database

    async def wishes(self, player: str) -> Wishes | None:
        row = await self.database.row(select(*_WISHES).filter_by(player=player))
        return row and _wishes(row)

    async def set_wishes(self, player: str, wishes: Wishes, now: int) -> None:
        row = {"player": player, **wishes._asdict(), "kinds": " ".join(wishes.kinds), "wished_at": now}
        await self.database.execute_each(
            self.database.upsert(SUBSCRIBERS), [row | {"remind_at": wishes.next_reminder(now)}]
        )

    async def subscriptions(self, player: str) -> list[Subscription]:
        rows = await self.database.rows(
            select(*SUBSCRIPTIONS.c[Subscription._fields]).filter_by(player=player)
        )
        return [Subscription(*row) for row in rows]

    async def subscribe(self, subscription: Subscription, token_hash: str, now: int) -> None:
        """Call it with the player locked. A browser that was another player's is theirs no longer."""
        endpoint, player = subscription[:2]
        await self.database.execute(
            delete(SUBSCRIPTIONS).filter_by(endpoint=endpoint).where(SUBSCRIPTIONS.c.player != player)
        )
        known = {one.endpoint: one.not_before for one in await self.subscriptions(player)}
        row = {
            **subscription._asdict(),
            "token_hash": token_hash,
            "made_at": now,
            "not_before": known.get(endpoint, 0),
        }
        await self.database.execute_each(self.database.upsert(SUBSCRIPTIONS), [row])
        others = (
            select(SUBSCRIPTIONS.c.endpoint)
            .filter_by(player=player)
            .where(SUBSCRIPTIONS.c.endpoint != endpoint)
        )
        too_old = others.order_by(SUBSCRIPTIONS.c.made_at.desc()).offset(MOST_DEVICES - 1)
        await self.database.execute(delete(SUBSCRIPTIONS).where(SUBSCRIPTIONS.c.endpoint.in_(too_old)))

    async def unsubscribe(self, player: str, endpoint: str | None = None) -> None:
        """That one, or else all of theirs."""
        mine = delete(SUBSCRIPTIONS).filter_by(player=player)
        await self.database.execute(mine if endpoint is None else mine.filter_by(endpoint=endpoint))

    async def pause(self, endpoint: str, until: int) -> None:
        await self.database.execute(
            update(SUBSCRIPTIONS).filter_by(endpoint=endpoint).values(not_before=until)
        )

    async def due_reminders(self, now: int, limit: int) -> list[tuple[str, Wishes, int, int]]:
        """Each player with their wishes, when they last changed those, and when the reminder was due."""
        query = select(SUBSCRIBERS).where(SUBSCRIBERS.c.remind_at <= now).order_by(SUBSCRIBERS.c.remind_at)
        rows = await self.database.rows(query.limit(limit))
        return [(row.player, _wishes(row), row.wished_at, row.remind_at) for row in rows]

    async def set_reminders(self, times: dict[str, int], now: int) -> None:
        """A player who has just changed their hour keeps that."""
        moving = update(SUBSCRIBERS).where(
            SUBSCRIBERS.c.player == bindparam("whose"), SUBSCRIBERS.c.remind_at <= now
        )
        await self.database.execute_each(
            moving, [{"whose": one, "remind_at": at} for one, at in times.items()]
        )

    async def queue(self, players: Collection[str], name: str, due_at: int, stale_at: int) -> None:
        """For each device of those who have not had a message of that name."""
        had = select(PUSHES.c.endpoint).where(
            PUSHES.c.endpoint == SUBSCRIPTIONS.c.endpoint, PUSHES.c.name == name
        )
        told = select(TOLD.c.name).where(TOLD.c.player == SUBSCRIPTIONS.c.player, TOLD.c.name == name)
        new = select(SUBSCRIPTIONS.c.endpoint).where(
            SUBSCRIPTIONS.c.player.in_(players), ~had.exists(), ~told.exists()
        )
        if players and await self.database.value(new.limit(1)):
            async with self.database.transaction():
                endpoints = await self.database.values(new.with_for_update(read=True, key_share=True))
                rows = [
                    {"endpoint": one, "name": name, "due_at": due_at, "stale_at": stale_at}
                    for one in endpoints
                ]
                await self.database.execute_each(self.database.insert_new(PUSHES), rows)

    async def due(self, now: int, limit: int) -> list[Push]:
        """Those that would be stale soonest come first, so that a start waits behind no reminders."""
        query = (
            select(
                *PUSHES.c["name", "stale_at"],
                *SUBSCRIPTIONS.c[Subscription._fields],
                *_WISHES,
                PLAYERS.c.banned,
            )
            .select_from(
                PUSHES.join(SUBSCRIPTIONS)
                .join(PLAYERS, PLAYERS.c.id == SUBSCRIPTIONS.c.player)
                .join(SUBSCRIBERS)
            )
            .where(PUSHES.c.due_at <= now)
        )
        rows = await self.database.rows(query.order_by(PUSHES.c.stale_at).limit(limit))
        return [
            Push(row.name, row.stale_at, Subscription(*row[2:-4]), _wishes(row), row.banned) for row in rows
        ]

    async def sent(self, players: Collection[str]) -> Sequence[tuple[str, str, datetime.date]]:
        """The player, the name and the date of each that they have lately been sent, or are about to be."""
        taken = select(SUBSCRIPTIONS.c.player, *PUSHES.c["name", "sent_on"]).join_from(PUSHES, SUBSCRIPTIONS)
        taken = taken.where(SUBSCRIPTIONS.c.player.in_(players), PUSHES.c.sent_on.is_not(None))
        told = select(*TOLD.c["player", "name", "sent_on"]).where(TOLD.c.player.in_(players))
        return [*await self.database.rows(taken), *await self.database.rows(told)]

    async def settle(self, changes: Sequence[tuple[Push, int | None, datetime.date | None]]) -> None:
        """Sets when each is due, if ever again, and the date on which it was sent, if it was."""
        rows = [_key_of(push) | {"due_at": due_at, "sent_on": sent_on} for push, due_at, sent_on in changes]
        await self.database.execute_each(update(PUSHES).where(_ONE_PUSH), rows)

    async def is_subscribed(self, to: Subscription) -> bool:
        query = select(SUBSCRIPTIONS.c.player).filter_by(endpoint=to.endpoint)
        return bool(await self.database.value(query) == to.player)

    async def note_told(self, pushes: Sequence[Push], now: int) -> None:
        players = select(SUBSCRIBERS.c.player).where(
            SUBSCRIBERS.c.player.in_({one.to.player for one in pushes})
        )
        async with self.database.transaction():
            undeleted = await self.database.values(players.with_for_update(read=True, key_share=True))
            rows = [
                {"player": to.player, "name": name, "sent_on": wishes.date_at(now), "stale_at": stale_at}
                for name, stale_at, to, wishes, _ in pushes
                if to.player in undeleted
            ]
            await self.database.execute_each(self.database.insert_new(TOLD), rows)

    async def give_up_overdue(self, now: int) -> None:
        await self.database.execute(update(PUSHES).where(PUSHES.c.due_at <= now).values(due_at=None))

    async def forget(self, push: Push) -> None:
        """It can then be queued again."""
        await self.database.execute_each(delete(PUSHES).where(_ONE_PUSH), [_key_of(push)])

    async def expire(self, before: int) -> None:
        for table in (PUSHES, TOLD):
            await self.database.execute(delete(table).where(table.c.stale_at < before))


def _key_of(push: Push) -> dict[str, Any]:
    return {"its_endpoint": push.to.endpoint, "its_name": push.name}


def _wishes(row: Any) -> Wishes:
    return Wishes(row.time_zone, row.hour, tuple(row.kinds.split()))
