"""Players, and the lists of what each has open."""

from collections.abc import Iterable
from typing import Literal

from samedeal.model.account import Account
from samedeal.model.ids import bot_name
from samedeal.store import keys
from samedeal.store.database import Database
from samedeal.store.lane import Argument
from samedeal.store.retention import Retention

UNKNOWN_NAME = "Former player"
Listed = Literal["game", "race", "club"]
_LISTS = {"game": keys.open_games, "race": keys.open_races, "club": keys.clubs}
_FIELDS = ("name", "bot", "unlisted", "banned", "name_locked_until")


class Players:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._retention = retention

    async def keep(self, player: str) -> None:
        await self._database.call("PERSIST", keys.player(player))

    async def update(self, player: str, **fields: str | int) -> None:
        key = keys.player(player)
        pairs: list[Argument] = []
        for name, value in fields.items():
            pairs += (name, value if isinstance(value, str) else int(value))
        await self._database.run("while_player", [key, key], "HSET", *pairs)

    async def account(self, player: str) -> Account:
        return _account(player, await self._database.call("HMGET", keys.player(player), *_FIELDS))

    async def accounts(self, players: Iterable[str]) -> dict[str, Account]:
        wanted = list(dict.fromkeys(players))
        rows = await self._database.call_each([("HMGET", keys.player(player), *_FIELDS) for player in wanted])
        return {player: _account(player, row) for player, row in zip(wanted, rows, strict=True)}

    async def open(self, player: str, kind: Listed, since: int = 0) -> list[str]:
        """Newest first. These are hints: some may have ended, expired or been left since."""
        names = await self._database.call("ZREVRANGEBYSCORE", _LISTS[kind](player), "+inf", since)
        return [name.decode() for name in names]

    async def note_open(self, player: str, kind: Listed, name: str, now: int, limit: int) -> bool:
        """False if the list already has `limit` others."""
        keep_ms = "" if kind == "club" else self._retention.idle_ms
        return bool(await self._database.run("note_open", [_LISTS[kind](player)], name, now, keep_ms, limit))

    async def note_closed(self, player: str, kind: Listed, *names: str) -> None:
        if names:
            await self._database.call("ZREM", _LISTS[kind](player), *names)

    async def erase(self, player: str) -> None:
        """The name, the tokens and the codes. From here on nothing is added to what the player has."""
        await self._database.call("DEL", keys.player(player))

    async def erase_the_rest(self, player: str) -> None:
        owned = (*_LISTS.values(), keys.history, keys.career, keys.counted)
        await self._database.call("DEL", *(key(player) for key in owned))


def _account(player: str, row: list[bytes | None]) -> Account:
    name, *numbers = row
    if name is None:
        return Account(player, bot_name(player) or UNKNOWN_NAME, exists=False)
    bot, unlisted, banned, locked_until = (int(number or 0) for number in numbers)
    return Account(player, name.decode(), True, bool(bot), bool(unlisted), bool(banned), locked_until)
