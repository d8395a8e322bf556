"""A daily's two leaderboards, each a sorted set of packed results, and a hash of the games behind them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from samedeal.features.deals.daily_seeds import daily_key
from samedeal.model.daily import Daily
from samedeal.model.histogram import BANDS
from samedeal.model.result import Result, ranks
from samedeal.store.database import Database

AROUND_VIEWER = -1
_TIME_BITS = 36  # two years, which leaves a double 17 exact bits for the moves


def board_key(daily: Daily) -> str:
    return daily_key(daily, "board")


def moves_board_key(daily: Daily) -> str:
    return daily_key(daily, "moves")


def board_games_key(daily: Daily) -> str:
    return daily_key(daily, "games")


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


class BoardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(
        self, daily: Daily, player: str, result: Result | None, game: str, moves: int | None = None
    ) -> bool:
        """Notes an ended attempt, which without a result stays off the board. True if the board changed."""
        score = "" if result is None else result.score
        by_moves = moves << _TIME_BITS | result.elapsed_ms if moves and result and result.won else ""
        keys = [*_keys(daily), moves_board_key(daily)]
        return bool(await self._database.run("record_result", keys, player, score, game, by_moves))

    async def erase(self, daily: Daily, player: str) -> None:
        await self.record(daily, player, None, "")
        await self._database.call("HDEL", board_games_key(daily), player)

    async def top(self, daily: Daily, count: int) -> list[Row]:
        players = [player for player, _ in await self._database.scored(board_key(daily), 0, count - 1)]
        return await self.among(daily, players) if players else []

    async def among(self, daily: Daily, players: Sequence[str], by_moves: bool = False) -> list[Row]:
        """The board as if nobody else had played."""
        scores, games = await self._database.call_each(
            [("ZMSCORE", _keys(daily, by_moves)[0], *players), ("HMGET", board_games_key(daily), *players)]
        )
        found = sorted(
            (int(float(score)), player, game.decode())
            for player, score, game in zip(players, scores, games, strict=True)
            if score is not None and game
        )
        return [
            _row_of(player, score, rank, game, by_moves)
            for (score, player, game), rank in zip(found, ranks([score for score, *_ in found]), strict=True)
        ]

    async def page(
        self, daily: Daily, viewer: str, offset: int, limit: int, by_moves: bool = False
    ) -> BoardPage:
        edges = [] if by_moves else [band.below for band in BANDS]
        total, offset, rows, me, below = await self._database.run(
            "read_board", _keys(daily, by_moves), viewer, offset, limit, *edges
        )
        counts = [high - low for low, high in pairwise([0, *below])]
        return BoardPage(
            total, offset, [_row(row, by_moves) for row in rows], _row(me, by_moves) if me else None, counts
        )

    async def total(self, daily: Daily) -> int:
        return int(await self._database.call("ZCARD", board_key(daily)))

    async def ended(self, daily: Daily, players: Sequence[str]) -> set[str]:
        """Those of `players` whose attempt has ended."""
        games = await self._database.call("HMGET", board_games_key(daily), *players) if players else []
        return {player for player, game in zip(players, games, strict=True) if game}


def _keys(daily: Daily, by_moves: bool = False) -> list[str]:
    return [moves_board_key(daily) if by_moves else board_key(daily), board_games_key(daily)]


def _row(row: list[Any], by_moves: bool) -> Row:
    player, score, rank, game = row
    return _row_of(player.decode(), int(float(score)), rank, game.decode(), by_moves)


def _row_of(player: str, score: int, rank: int, game: str, by_moves: bool) -> Row:
    if not by_moves:
        return Row(player, Result.from_score(score), rank, game)
    moves, elapsed_ms = divmod(score, 1 << _TIME_BITS)
    return Row(player, Result(52, elapsed_ms), rank, game, moves)
