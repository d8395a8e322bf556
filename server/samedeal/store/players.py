"""Players, their tokens, and the lists of what each has open."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from samedeal.model.ids import bot_name
from samedeal.store import keys
from samedeal.store.database import Database
from samedeal.store.due import Kind
from samedeal.store.retention import Retention

UNKNOWN_NAME = "Former player"


class Players:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._retention = retention

    async def create(self, player: str, name: str, now: int) -> str:
        """Returns the new player's token. Only its hash is stored."""
        token = f"{player}.{secrets.token_urlsafe(24)}"
        await self._database.run(
            "create_player", [keys.player(player)], name, _token_field(token), now, self._retention.idle_ms
        )
        return token

    async def holder_of(self, token: str) -> tuple[str, str] | None:
        """The id and the name of the player that `token` belongs to."""
        player = token.partition(".")[0]
        if not (player.isascii() and player.isalnum()):
            return None
        name, issued = await self._database.call("HMGET", keys.player(player), "name", _token_field(token))
        if issued is None:
            return None
        await self._database.call("PEXPIRE", keys.player(player), self._retention.idle_ms, "XX")
        return player, name.decode()

    async def keep(self, player: str) -> None:
        await self._database.call("PERSIST", keys.player(player))

    async def rename(self, player: str, name: str) -> None:
        await self._database.run("rename", [keys.player(player)], name)

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        wanted = list(dict.fromkeys(players))
        names = await self._database.call_each([("HGET", keys.player(player), "name") for player in wanted])
        return {
            p: name.decode() if name else bot_name(p) or UNKNOWN_NAME
            for p, name in zip(wanted, names, strict=True)
        }

    async def open(self, player: str, kind: Kind) -> list[str]:
        """The player's unfinished games or races, newest first. Some may have ended or expired since."""
        return [name.decode() for name in await self._database.call("ZREVRANGE", _list(player, kind), 0, -1)]

    async def note_open(self, player: str, kind: Kind, name: str, now: int, limit: int) -> bool:
        """False if the list already has `limit` entries."""
        return bool(
            await self._database.run(
                "note_open", [_list(player, kind)], name, now, self._retention.idle_ms, limit
            )
        )

    async def note_closed(self, player: str, kind: Kind, *names: str) -> None:
        if names:
            await self._database.call("ZREM", _list(player, kind), *names)


def _list(player: str, kind: Kind) -> str:
    return keys.open_games(player) if kind == "game" else keys.open_races(player)


def _token_field(token: str) -> str:
    return f"token:{sha256(token.encode()).hexdigest()}"
