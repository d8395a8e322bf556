"""Who plays against which ghost, how it went, and the games that can serve as a stranger's ghost."""

import sys
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from samedeal.core.games.store import game_key
from samedeal.core.players import claims
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import player_key
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.result import Result
from samedeal.store.buckets import EVERY_BUCKET, tag
from samedeal.store.database import Database
from samedeal.store.retention import Retention
from samedeal_protocol.fields import ChallengeName

SPARE_GHOSTS = 60


def claim_key(player_id: str, ghost: str) -> str:
    return f"{player_key(player_id)}:duel:{ghost}"


def ghosts_key(game_id: str) -> str:
    return f"{game_key(game_id)}:ghosts"


def racing_key(game_id: str) -> str:
    return f"{game_key(game_id)}:racing"


def takers_key(game_id: str) -> str:
    return f"{game_key(game_id)}:takers"


def spares_key(challenge: str) -> str:
    return f"{tag(challenge)}:ghosts:{challenge}"


class Taker(NamedTuple):
    player: str
    game: str
    result: Result


class DuelStore:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._keep_ms = retention.replay_ms
        self.taken = PlayerList(database, "duels", retention.replay_ms)
        """The ghosts that each player has a claim on."""

    async def claimed(self, player: str, ghost: str) -> Header | None:
        return await claims.read(self._database, claim_key(player, ghost))

    async def claim(self, header: Header, ghost: str, now: int) -> Header:
        """The player's one game against `ghost`: this one, or one claimed before."""
        if not await self.claimed(header.owner, ghost):
            await self.taken.remove_older(header.owner, now - self._keep_ms)
            await self.taken.add(header.owner, ghost, now, sys.maxsize)
        header = await claims.make(self._database, claim_key(header.owner, ghost), header, self._keep_ms)
        await self._add(ghosts_key(header.id), 0, ghost)
        return header

    async def ghosts_of(self, game_id: str) -> list[str]:
        return [ghost for ghost, _ in await self._database.scored(ghosts_key(game_id), 0, -1)]

    async def note_racing(self, ghost: str, player: str, is_racing: bool) -> None:
        key = racing_key(ghost)
        await (self._add(key, 0, player) if is_racing else self._database.call("ZREM", key, player))

    async def racing(self, ghost: str, players: Sequence[str]) -> set[str]:
        """Those of `players` whose game against `ghost` was dealt and has not ended. It may have expired."""
        found = await self._database.call("ZMSCORE", racing_key(ghost), *players) if players else []
        return {player for player, score in zip(players, found, strict=True) if score is not None}

    async def everyone_racing(self) -> AsyncIterator[tuple[str, str]]:
        """Each player with their ghost."""
        async for found in self._database.scan(f"{EVERY_BUCKET}:game:*:racing"):
            for key in map(bytes.decode, found):
                for player, _ in await self._database.scored(key, 0, -1):
                    yield player, key.split(":")[2]

    async def add_taker(self, ghost: str, game: Game) -> None:
        await self._add(takers_key(ghost), game.result.score, f"{game.header.owner} {game.header.id}")

    async def remove_taker(self, ghost: str, player: str, game_id: str) -> None:
        await self._database.call("ZREM", takers_key(ghost), f"{player} {game_id}")

    async def takers(self, ghost: str, limit: int) -> tuple[int, list[Taker]]:
        """How many there are, and the best of them."""
        best = await self._database.scored(takers_key(ghost), 0, limit - 1)
        total = await self._database.call("ZCARD", takers_key(ghost))
        return total, [
            Taker(name.split()[0], name.split()[1], Result.from_score(score)) for name, score in best
        ]

    async def erase(self, player: str, game_id: str) -> None:
        for ghost in await self.ghosts_of(game_id):
            await self.remove_taker(ghost, player, game_id)
            await self.erase_claim(player, ghost)
        await self._database.call_each([("ZREM", spares_key(challenge), game_id) for challenge in CHALLENGES])
        await self._database.call("DEL", ghosts_key(game_id), takers_key(game_id), racing_key(game_id))

    async def erase_claim(self, player: str, ghost: str) -> None:
        await self.note_racing(ghost, player, is_racing=False)
        await self._database.call("DEL", claim_key(player, ghost))

    async def add_spare(self, challenge: ChallengeName, game: Game) -> None:
        key = spares_key(challenge)
        await self._add(key, game.last_at, game.header.id)
        await self._database.call("ZREMRANGEBYRANK", key, 0, -SPARE_GHOSTS - 1)

    async def spares(self, challenge: ChallengeName) -> list[str]:
        """Newest first."""
        return [game for game, _ in reversed(await self._database.scored(spares_key(challenge), 0, -1))]

    async def _add(self, key: str, score: int, member: str) -> None:
        await self._database.run("add_and_keep", [key], score, member, self._keep_ms)
