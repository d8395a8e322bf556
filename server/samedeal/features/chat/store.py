"""A club's webhook and how it is doing, and how far each post has got."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, ColumnElement, Table, Text, delete, select, update

from samedeal.core.wiring import Service
from samedeal.features.chat.webhooks import GONE, Outcome
from samedeal.model.calendar import DAY_MS
from samedeal.store.database import Database, Values
from samedeal.store.tables import METADATA, Id, number, reference, text

WEBHOOKS = Table(
    "webhooks",
    METADATA,
    reference("club", "clubs.id", primary_key=True),
    text("address"),
    *map(number, ("set_at", "failures", "not_before")),
    Column("posted_at", BigInteger),
    Column("problem", Text),
    Column("digest_at", BigInteger, nullable=False, index=True),
)
POSTS = Table(
    "posts",
    METADATA,
    reference("club", "clubs.id", primary_key=True),
    Column("name", Id, primary_key=True),
    *map(number, ("queued_at", "tries")),
    Column("due_at", BigInteger, index=True, comment="Null once it has been sent, or given up."),
)
_FAILURES_WORTH_TELLING = 3
_POST_KEPT_MS = 14 * DAY_MS


class Webhook(NamedTuple):
    address: str
    set_at: int
    posted_at: int | None
    problem: str | None
    failures: int
    """In a row."""
    not_before: int

    @property
    def is_failing(self) -> bool:
        return self.failures >= _FAILURES_WORTH_TELLING

    @property
    def is_gone(self) -> bool:
        """Discord restricts whoever goes on calling such a one."""
        return self.problem == GONE


class ChatStore(Service):
    database: Database

    async def get(self, club: str) -> Webhook | None:
        row = await self.database.row(select(*WEBHOOKS.c[Webhook._fields]).filter_by(club=club))
        return Webhook(*row) if row else None

    async def set(self, club: str, address: str, now: int) -> None:
        row = {"club": club, **Webhook(address, now, None, None, 0, 0)._asdict(), "digest_at": now}
        await self.database.execute_each(self.database.upsert(WEBHOOKS), [row])

    async def erase(self, club: str) -> None:
        await self.database.execute(delete(WEBHOOKS).filter_by(club=club))

    async def note(self, club: str, before: Webhook, outcome: Outcome, now: int) -> None:
        if outcome.problem is None:
            fields: Values = {"posted_at": now, "problem": None, "failures": 0}
        else:
            failures = before.failures + (1 if outcome.may_pass else _FAILURES_WORTH_TELLING)
            fields = {"problem": outcome.problem, "failures": failures, "not_before": now + outcome.wait_ms}
        await self.database.execute(update(WEBHOOKS).filter_by(club=club).values(**fields))

    async def due_digests(self, now: int) -> list[str]:
        return await self.database.values(select(WEBHOOKS.c.club).where(WEBHOOKS.c.digest_at <= now))

    async def put_digest_off(self, club: str, until: int) -> None:
        await self.database.execute(update(WEBHOOKS).filter_by(club=club).values(digest_at=until))
        is_old = POSTS.c.due_at.is_(None) & (POSTS.c.queued_at < until - _POST_KEPT_MS)
        await self.database.execute(delete(POSTS).filter_by(club=club).where(is_old))

    async def due_posts(self, now: int) -> list[str]:
        """Each is named `CLUB:POST`."""
        return await self.database.values(
            select(POSTS.c.club + ":" + POSTS.c.name).where(POSTS.c.due_at <= now)
        )

    async def queue(self, club: str, post: str, at: int, may_move: bool = False) -> None:
        """Does nothing for a post that has been tried, and unless `may_move` for one that is queued."""
        await self.database.execute(
            self.database.insert_new(POSTS).values(club=club, name=post, queued_at=at, due_at=at)
        )
        if may_move:
            await self.database.execute(
                update(POSTS).filter_by(club=club, name=post, tries=0).values(due_at=at, queued_at=at)
            )

    async def requeue(self, club: str, post: str, at: int) -> None:
        """Queues a post even if it has been sent before."""
        row = {"club": club, "name": post, "queued_at": at, "tries": 0, "due_at": at}
        await self.database.execute_each(self.database.upsert(POSTS), [row])

    async def note_announced(self, club: str, edition: str, starts_at: int, now: int) -> None:
        """Remembers which start the chat has been told, as a post that has been sent."""
        await self.database.execute(delete(POSTS).filter_by(club=club).where(_is_announcement_of(edition)))
        row = {"club": club, "name": f"announced:{edition}:{starts_at}", "queued_at": now}
        await self.database.execute(self.database.insert_new(POSTS).values(**row))

    async def announced_start(self, club: str, edition: str) -> int | None:
        name = await self.database.value(
            select(POSTS.c.name).filter_by(club=club).where(_is_announcement_of(edition))
        )
        return int(name.rpartition(":")[2]) if name else None

    async def is_waiting(self, club: str, post: str) -> bool:
        return await self.database.value(select(POSTS.c.due_at).filter_by(club=club, name=post)) is not None

    async def take(self, club: str, post: str, now: int) -> int | None:
        """Marks a due post as sent, and returns which try this is. Only one caller gets it."""
        taking = update(POSTS).filter_by(club=club, name=post).where(POSTS.c.due_at <= now)
        async with self.database.transaction():
            if not await self.database.execute(taking.values(due_at=None, tries=POSTS.c.tries + 1)):
                return None
            return int(await self.database.value(select(POSTS.c.tries).filter_by(club=club, name=post)))

    async def put_off(self, club: str, post: str, until: int) -> None:
        await self.database.execute(update(POSTS).filter_by(club=club, name=post).values(due_at=until))

    async def drop(self, club: str, post: str, now: int) -> None:
        await self.database.execute(
            delete(POSTS).filter_by(club=club, name=post).where(POSTS.c.due_at <= now)
        )


def _is_announcement_of(edition: str) -> ColumnElement[bool]:
    return POSTS.c.name.startswith(f"announced:{edition}:")
