"""Finds the games on a daily that a win may follow. It looks at a fixed number, however many have played."""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Column, Table, delete, select

from samedeal.core.clock import Clock
from samedeal.model.calendar import DAY_MS, ONE_DAY
from samedeal.model.copies import GAMES_PER_MARK, Line
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.store.buckets import tag
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.tables import METADATA, reference

LINE_MARKS = Table(
    "line_marks",
    METADATA,
    Column("mark", BigInteger, primary_key=True, comment="The date, the challenge and a mark of the line."),
    Column("ended_at", BigInteger, primary_key=True),
    reference("game", "games.id", primary_key=True, index=True),
)
_OPEN_GAMES = 20
_EXPIRED_AT_ONCE = 500


class LineIndex:
    def __init__(self, redis: Redis, database: Database, clock: Clock) -> None:
        self._redis = redis
        self._database = database
        self._clock = clock

    async def add_open(self, game: Game) -> None:
        if daily := game.header.deal.daily:
            key = _open_key(daily)
            await self._redis.call_each(
                [("ZADD", key, "NX", self._clock.now(), game.header.id), ("PEXPIRE", key, 2 * DAY_MS, "NX")]
            )

    async def remove_open(self, game: Game) -> None:
        if daily := game.header.deal.daily:
            await self._redis.call("ZREM", _open_key(daily), game.header.id)

    async def add_ended(self, games: Sequence[Game]) -> None:
        rows = [
            {"mark": _first_mark(daily) | mark, "ended_at": game.last_at, "game": game.header.id}
            for game in games
            if (daily := game.header.deal.open_daily(self._clock.now(), self._clock.calendar))
            for mark in Line.of_game(game).marks
        ]
        await self._database.execute_each(self._database.insert_new(LINE_MARKS), rows)

    async def open_before(self, daily: Daily, moment: int) -> list[str]:
        """A scout need not end their game."""
        found = await self._redis.call(
            "ZREVRANGEBYSCORE", _open_key(daily), moment, 0, "LIMIT", 0, _OPEN_GAMES
        )
        return [game_id.decode() for game_id in found]

    async def ended_like(self, daily: Daily, line: Line) -> set[str]:
        """A rare mark leads to the source of a copy, and a common one to lines that show it to be common."""
        found: set[str] = set()
        for mark in line.marks:
            alike = select(LINE_MARKS.c.game).where(LINE_MARKS.c.mark == _first_mark(daily) | mark)
            found.update(
                await self._database.values(
                    alike.order_by(LINE_MARKS.c.ended_at.desc()).limit(GAMES_PER_MARK)
                )
            )
        return found

    async def expire(self) -> None:
        oldest = Daily(next(iter(CHALLENGES)), self._clock.today() - ONE_DAY)
        closed = (
            select(LINE_MARKS.c.game).where(LINE_MARKS.c.mark < _first_mark(oldest)).limit(_EXPIRED_AT_ONCE)
        )
        while game_ids := await self._database.values(closed):
            await self._database.execute(delete(LINE_MARKS).where(LINE_MARKS.c.game.in_(game_ids)))


def _first_mark(daily: Daily) -> int:
    """A day's marks lie in one range, so that they can be deleted together."""
    return (daily.date.toordinal() << 8 | list(CHALLENGES).index(daily.challenge)) << 32


def _open_key(daily: Daily) -> str:
    name = f"{daily.challenge}:{daily.date}"
    return f"{tag(name)}:playing:{name}"
