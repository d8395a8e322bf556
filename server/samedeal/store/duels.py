"""Who plays against which ghost, how it went, and the games that can serve as a stranger's ghost."""

from collections.abc import Sequence
from typing import NamedTuple

from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.result import Result
from samedeal.store import claims, keys
from samedeal.store.database import Database
from samedeal.store.retention import Retention
from samedeal_protocol.fields import ChallengeName

SPARE_GHOSTS = 60


class Taker(NamedTuple):
    player: str
    game: str
    result: Result


class Duels:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._keep_ms = retention.replay_ms

    async def claimed(self, player: str, ghost: str) -> Header | None:
        return await claims.read(self._database, keys.duel(player, ghost))

    async def claim(self, header: Header, ghost: str) -> Header:
        """The player's one game against `ghost`: this one, or one claimed before."""
        header = await claims.make(self._database, keys.duel(header.owner, ghost), header, self._keep_ms)
        await self._add(keys.ghosts(header.id), 0, ghost)
        return header

    async def ghosts_of(self, game_id: str) -> list[str]:
        return [ghost for ghost, _ in await self._database.scored(keys.ghosts(game_id), 0, -1)]

    async def note_racing(self, ghost: str, player: str, is_racing: bool) -> None:
        key = keys.racing(ghost)
        await (self._add(key, 0, player) if is_racing else self._database.call("ZREM", key, player))

    async def racing(self, ghost: str, players: Sequence[str]) -> set[str]:
        """Those of `players` whose game against `ghost` has not ended."""
        found = await self._database.call("ZMSCORE", keys.racing(ghost), *players) if players else []
        return {player for player, score in zip(players, found, strict=True) if score is not None}

    async def add_taker(self, ghost: str, game: Game) -> None:
        await self._add(keys.takers(ghost), game.result.score, f"{game.header.owner} {game.header.id}")

    async def takers(self, ghost: str, limit: int) -> tuple[int, list[Taker]]:
        """How many there are, and the best of them."""
        best = await self._database.scored(keys.takers(ghost), 0, limit - 1)
        total = await self._database.call("ZCARD", keys.takers(ghost))
        return total, [
            Taker(name.split()[0], name.split()[1], Result.from_score(score)) for name, score in best
        ]

    async def erase(self, player: str, game_id: str) -> None:
        for ghost in await self.ghosts_of(game_id):
            await self._database.call("ZREM", keys.takers(ghost), f"{player} {game_id}")
            await self.note_racing(ghost, player, is_racing=False)
            await self._database.call("DEL", keys.duel(player, ghost))
        await self._database.call("DEL", keys.ghosts(game_id), keys.takers(game_id), keys.racing(game_id))

    async def add_spare(self, challenge: ChallengeName, game: Game) -> None:
        key = keys.spare_ghosts(challenge)
        await self._add(key, game.last_at, game.header.id)
        await self._database.call("ZREMRANGEBYRANK", key, 0, -SPARE_GHOSTS - 1)

    async def spares(self, challenge: ChallengeName) -> list[str]:
        """Newest first."""
        return [
            game for game, _ in reversed(await self._database.scored(keys.spare_ghosts(challenge), 0, -1))
        ]

    async def _add(self, key: str, score: int, member: str) -> None:
        await self._database.call_each([("ZADD", key, score, member), ("PEXPIRE", key, self._keep_ms)])
