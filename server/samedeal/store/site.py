"""Facts about the site as a whole, and the mark that ties a Redis to its database."""

import asyncio
import secrets

import structlog
from sqlalchemy import Column, Table, delete, select, update

from samedeal.store import checks
from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.database import Database
from samedeal.store.errors import CannotStart
from samedeal.store.redis_client import Redis
from samedeal.store.tables import METADATA, Id, text

logger = structlog.get_logger()
SITE = Table("site", METADATA, Column("name", Id, primary_key=True), text("value"))

MARK_KEY = "{samedeal}:site"
"""Holds the site's id, and a number that rises with each restore or new Redis. The database has the same."""
WRITTEN_AT = "written at"
"""When the database last changed, to a second or so. Redis is told afterwards, so it is never ahead."""
WRITTEN_AT_KEY = "{samedeal}:written-at"
RESTORING = "restoring"
CONVERTING_FROM = "converting from"
LAST_BACKUP = "last backup"
ADDRESS = "address"
"""The one that people open, as the last node to start had it."""
MARK = "mark"
_ROLL_CALL = "roll call"


class Site:
    def __init__(self, database: Database, redis: Redis) -> None:
        self._database = database
        self._redis = redis
        self._mark: str | None = None
        self._noted_writes = 0
        self._has_gone_back = False

    async def get(self, name: str) -> str | None:
        value: str | None = await self._database.value(select(SITE.c.value).where(SITE.c.name == name))
        return value

    async def set(self, name: str, value: object) -> None:
        await self._database.execute(self._database.upsert(SITE).values(name=name, value=str(value)))

    async def get_or_set(self, name: str, value: str) -> str:
        """Of several nodes that try at once, all get the first one's value."""
        await self._database.execute(self._database.insert_new(SITE).values(name=name, value=value))
        return await self.get(name) or value

    async def forget(self, *names: str) -> None:
        await self._database.execute(delete(SITE).where(SITE.c.name.in_(names)))

    async def recover(self) -> bool:
        """Tries a database that has failed again. Returns whether it had."""
        had_failed = self._database.write_fault is not None
        await self._database.recover(update(SITE).where(SITE.c.name == MARK).values(value=SITE.c.value))
        return had_failed

    async def is_unconverted(self) -> bool:
        """Whether Redis holds an earlier format, which no database has begun to take over."""
        is_old = await checks.stored_format(self._redis) < checks.FIRST_WITH_DATABASE
        return is_old and not await self._redis.call("EXISTS", MARK_KEY)

    async def is_new(self) -> bool:
        return await self.get(MARK) is None

    async def check_pair(self) -> None:
        """Refuses two stores that do not belong together."""
        ours, theirs = await self.get(MARK), await self._redis_mark()
        is_converting = await self.get(CONVERTING_FROM) is not None
        if problem := self._problem(ours, theirs, is_converting, await self.is_unconverted()):
            raise CannotStart(problem)
        if theirs and await self._is_older_than_redis():
            raise CannotStart(self._how_to_go_on())

    async def pair(self, now: int, *, is_restored: bool = False) -> None:
        """Ties the two stores together."""
        if not is_restored:
            await self.check_pair()
        ours, theirs = await self.get(MARK), "" if is_restored else await self._redis_mark()
        if ours is None:
            await self.set(MARK, ours := f"{secrets.token_hex(8)} 0")
        site, generation = ours.split()
        self._mark = theirs or f"{site} {max(int(generation) + 1, now)}"
        if not theirs:
            await self._note_written(now)
        await self._redis.call("SET", MARK_KEY, self._mark)
        await self._redis.call("SET", FORMAT_KEY, checks.FORMAT)
        if self._mark != ours:
            await self.set(MARK, self._mark)

    async def note_writes(self, now: int) -> None:
        """Lets a later start notice that an older copy of the database has been put back."""
        writes = self._database.writes
        if not self._mark or writes == self._noted_writes:
            return
        if not await self._is_older_than_redis():
            await self._note_written(now)
            self._noted_writes = writes + 1
        elif not self._has_gone_back:
            self._has_gone_back = True
            logger.error(f"Stop the nodes. {self._how_to_go_on()}")

    async def note_backup(self, now: int) -> None:
        """That is no change to the data, or each backup would call for the next."""
        await self.set(LAST_BACKUP, now)
        self._noted_writes += 1

    async def call_the_roll(self) -> bool:
        """Whether a node with another Redis uses this database. Its pulse cannot be seen, so it is asked."""
        if await self.get(MARK) in (None, await self._redis_mark()):
            return False
        await self.set(_ROLL_CALL, "")
        for _ in range(30):
            await asyncio.sleep(0.1)
            if await self.get(_ROLL_CALL) is None:
                return True
        await self.forget(_ROLL_CALL)
        return False

    async def answer_roll_call(self) -> None:
        if await self.get(_ROLL_CALL) is not None:
            await self.forget(_ROLL_CALL)

    async def check_redis_is_marked(self) -> None:
        """A command that was given the wrong Redis must not make the site give up its real one."""
        if not (
            await self.is_new() or await self.is_unconverted() or await self._redis.call("EXISTS", MARK_KEY)
        ):
            raise CannotStart(
                f"The Redis at {self._redis.address} has no site, but the database has one. "
                "Pass the site's --redis-url, or if its Redis was lost, start the server first."
            )

    async def keep_marked(self) -> None:
        """Marks a Redis that was emptied while this node was running."""
        if self._mark and not await self._redis.call("EXISTS", MARK_KEY):
            await self._redis.call("SET", FORMAT_KEY, checks.FORMAT, "NX")
            await self._redis.call("SET", MARK_KEY, self._mark, "NX")

    async def _redis_mark(self) -> str:
        return bytes(await self._redis.call("GET", MARK_KEY) or b"").decode()

    async def _is_older_than_redis(self) -> bool:
        return int(await self._redis.call("GET", WRITTEN_AT_KEY) or 0) > int(await self.get(WRITTEN_AT) or 0)

    async def _note_written(self, now: int) -> None:
        async with self._database.transaction(WRITTEN_AT):
            await self.set(WRITTEN_AT, at := max(now, int(await self.get(WRITTEN_AT) or 0) + 1))
        await self._redis.call("SET", WRITTEN_AT_KEY, at)

    def _how_to_go_on(self) -> str:
        return (
            f"The database at {self._database.address} is older than the one that its Redis was used with. "
            "Put the newer one back, or restore a backup with --replace. To go on with this one, and lose "
            "the open games, pass an empty Redis, or move appendonlydir out of the data folder."
        )

    def _problem(self, ours: str | None, theirs: str, is_converting: bool, is_old: bool) -> str | None:
        redis, database = f"The Redis at {self._redis.address}", f"the database at {self._database.address}"
        if theirs == RESTORING:
            return "A restore was cut short. Run `samedeal restore FILE --replace` again."
        if is_old and ours and not is_converting:
            return (
                f"{redis} holds an earlier version's site, and {database} holds another. "
                "Pass an empty database to convert it into, or that database's own Redis."
            )
        if is_converting and not (theirs or is_old):
            return f"{redis} is not the one that was being converted into {database}. Pass that one."
        if theirs and ours is None:
            return (
                f"{redis} belongs to a site, but {database} is empty. "
                "Pass that site's --database-url, or restore its backup with --replace."
            )
        if theirs and ours and theirs.split()[0] != ours.split()[0]:
            return f"{redis} and {database} belong to different sites. Check --redis-url and --database-url."
        if theirs and ours and int(theirs.split()[1]) < int(ours.split()[1]):
            return (
                f"{redis} is out of date, since {database} has been used with another. "
                "Pass that one, or an empty Redis, which loses only the open games."
            )
        return None
