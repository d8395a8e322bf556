"""A daily's two leaderboards. They are sorted sets of packed results, built from the ended games."""

import asyncio
import datetime
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

from sqlalchemy import select, tuple_

from samedeal import metrics
from samedeal.core.games.past import GAMES, is_attempt_at
from samedeal.core.players.store import IS_RANKED, PLAYERS
from samedeal.core.wiring import Service
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.histogram import bands
from samedeal.model.result import Result, ranks
from samedeal.store.batcher import Batcher
from samedeal.store.buckets import tag
from samedeal.store.database import Database
from samedeal.store.rankings import Ranked, Rankings
from samedeal.store.redis_client import Redis
from samedeal_protocol.fields import ChallengeName

AROUND_VIEWER = -1
_TIME_BITS = 36  # two years, which leaves a double 17 exact bits for the moves


_PAGE = 1_000
STANDING = (
    select(*GAMES.c["owner", "id", "home", "elapsed_ms", "goal", "moves"])
    .join_from(GAMES, PLAYERS)
    .where(IS_RANKED, GAMES.c.ruling.is_(None) | (GAMES.c.ruling == "approved"))
)
LISTED = STANDING.where(GAMES.c.has_moved)


def board_key(daily: Daily) -> str:
    return f"{tag(_name(daily))}:board:{_name(daily)}:time"


class Row(NamedTuple):
    player: str
    result: Result
    rank: int
    game: str
    moves: int | None = None
    """On the board by fewest moves."""


class BoardPage(NamedTuple):
    total: int
    offset: int
    rows: list[Row]
    me: Row | None
    band_counts: list[int]


class BoardStore(Service):
    redis: Redis
    database: Database

    def __post_init__(self) -> None:
        self.rankings = Rankings(self.redis, "board", ["time", "moves"], self._read)
        self._entering = Batcher(self._place, cost_s=0)

    async def enter(self, game: Game) -> None:
        header = game.header
        if header.daily and (header.owner, header.daily) in await self._entering.add(
            (header.owner, header.daily)
        ):
            metrics.RESULTS.inc()

    async def update(self, player: str) -> None:
        """Brings the player's rows into line with the database, on every board that Redis is holding."""
        dailies = [_daily(name) for name in await self.rankings.in_use()]
        for start in range(0, len(dailies), 100):
            await self._place([(player, daily) for daily in dailies[start : start + 100]])

    async def top(self, daily: Daily, count: int) -> list[Row]:
        best = LISTED.where(is_attempt_at(daily)).order_by(GAMES.c.home.desc(), GAMES.c.elapsed_ms)
        rows = await self.database.rows(best.limit(count))
        return _in_order(rows, daily, by_moves=False)

    async def among(self, daily: Daily, players: Sequence[str], by_moves: bool = False) -> list[Row]:
        """The board as if nobody else had played."""
        rows = await self.database.rows(LISTED.where(is_attempt_at(daily), GAMES.c.owner.in_(players)))
        return _in_order(rows, daily, by_moves)

    async def page(
        self, daily: Daily, viewer: str, offset: int, limit: int, by_moves: bool = False
    ) -> BoardPage:
        await self.rankings.ensure(_name(daily))
        keys = [
            self.rankings.key(_name(daily), order) for order in ("moves" if by_moves else "time", "values")
        ]
        edges = [] if by_moves else [band.below for band in bands(daily.rules.goal)]
        total, offset, rows, me, below = await self.redis.run(
            "read_board", keys, viewer, offset, limit, *edges
        )
        counts = [high - low for low, high in pairwise([0, *below])]
        found = [
            _row_of(player.decode(), int(float(score)), rank, game.decode(), daily, by_moves)
            for player, score, rank, game in (*rows, *filter(None, [me]))
        ]
        return BoardPage(total, offset, found[: len(rows)], found[-1] if me else None, counts)

    async def total(self, daily: Daily) -> int:
        await self.rankings.ensure(_name(daily))
        return int(await self.redis.call("ZCARD", board_key(daily)))

    async def _place(self, attempts: list[tuple[str, Daily]]) -> set[tuple[str, Daily]]:
        """Returns those of them that are listed."""
        players, dates = {player for player, _ in attempts}, {daily.date for _, daily in attempts}
        async with self.database.transaction(*players):
            rows = await self.database.rows(
                LISTED.add_columns(*GAMES.c["challenge", "date"]).where(
                    GAMES.c.owner.in_(players), GAMES.c.date.in_(dates)
                )
            )
            listed = {(row.owner, Daily(row.challenge, row.date)): _ranked(row) for row in rows}
            boards: dict[str, list[Ranked]] = defaultdict(list)
            for player, daily in attempts:
                boards[_name(daily)].append(listed.get((player, daily)) or Ranked(player, "", [None, None]))
            await asyncio.gather(*(self.rankings.update(name, ranked) for name, ranked in boards.items()))
        return set(listed)

    async def _read(self, name: str) -> AsyncIterator[Sequence[Ranked]]:
        in_order = (GAMES.c.home.desc(), GAMES.c.elapsed_ms, GAMES.c.id)
        query = LISTED.where(is_attempt_at(_daily(name))).order_by(*in_order).limit(_PAGE)
        rows = await self.database.rows(query)
        while rows:
            yield list(map(_ranked, rows))
            last = rows[-1]  # The next page goes on among those with as many cards, and then among the rest.
            is_slower = tuple_(*in_order[1:]) > (last.elapsed_ms, last.id)
            rows = await self.database.rows(query.where(GAMES.c.home == last.home, is_slower))
            rows = rows or await self.database.rows(query.where(GAMES.c.home < last.home))


def _name(daily: Daily) -> str:
    return f"{daily.challenge}:{daily.date}"


def _daily(name: str) -> Daily:
    challenge, date = name.split(":")
    return Daily(cast(ChallengeName, challenge), datetime.date.fromisoformat(date))


def _ranked(row: Any) -> Ranked:
    player, game, home, elapsed_ms, goal, moves, *_ = row
    result = Result(home, elapsed_ms, goal)
    return Ranked(player, game, [result.score, moves << _TIME_BITS | elapsed_ms if result.won else None])


def _in_order(rows: Sequence[Any], daily: Daily, by_moves: bool) -> list[Row]:
    scored = ((_ranked(row).scores[by_moves], *row[:2]) for row in rows)
    found: list[Any] = sorted((score, *rest) for score, *rest in scored if score is not None)
    return [
        _row_of(player, score, rank, game, daily, by_moves)
        for (score, player, game), rank in zip(found, ranks([one[0] for one in found]), strict=True)
    ]


def _row_of(player: str, score: int, rank: int, game: str, daily: Daily, by_moves: bool) -> Row:
    goal = daily.rules.goal
    if not by_moves:
        return Row(player, Result.from_score(score, goal), rank, game)
    moves, elapsed_ms = divmod(score, 1 << _TIME_BITS)
    return Row(player, Result(goal, elapsed_ms, goal), rank, game, moves)
