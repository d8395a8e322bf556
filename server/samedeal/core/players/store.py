"""Each player's account: a hash with the name and the marks that it carries."""

from collections.abc import Iterable

from samedeal.model.account import Account
from samedeal.model.ids import bot_name
from samedeal.store.buckets import key_of
from samedeal.store.database import Database
from samedeal.store.driver import Argument
from samedeal.store.retention import Retention

UNKNOWN_NAME = "Former player"
_FIELDS = ("name", "bot", "unlisted", "banned", "name_locked_until", "moderator")


def player_key(player_id: str) -> str:
    return key_of("player", player_id)


class PlayerStore:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._retention = retention

    async def account(self, player: str) -> Account:
        return _account(player, await self._database.call("HMGET", player_key(player), *_FIELDS))

    async def accounts(self, players: Iterable[str]) -> dict[str, Account]:
        wanted = list(dict.fromkeys(players))
        rows = await self._database.call_each([("HMGET", player_key(player), *_FIELDS) for player in wanted])
        return {player: _account(player, row) for player, row in zip(wanted, rows, strict=True)}

    async def exists(self, player: str) -> bool:
        return bool(await self._database.call("EXISTS", player_key(player)))

    async def is_guest(self, player: str) -> bool:
        """True until `keep`."""
        return int(await self._database.call("PTTL", player_key(player))) >= 0

    async def keep(self, player: str) -> None:
        """Takes the expiry off a guest's account, at their first move or club."""
        await self._database.call("PERSIST", player_key(player))

    async def keep_guest_longer(self, player: str) -> None:
        await self._database.call("PEXPIRE", player_key(player), self._retention.idle_ms, "XX")

    async def update(self, player: str, **fields: str | int) -> None:
        key = player_key(player)
        pairs: list[Argument] = []
        for name, value in fields.items():
            pairs += (name, value if isinstance(value, str) else int(value))
        await self._database.run("if_exists", [key, key], "HSET", *pairs)

    async def erase(self, player: str) -> None:
        """The name, the tokens and the codes. From here on nothing is added under the player's key."""
        await self._database.call("DEL", player_key(player))


def _account(player: str, row: list[bytes | None]) -> Account:
    name, *numbers = row
    if name is None:
        return Account(player, bot_name(player) or UNKNOWN_NAME, exists=False)
    bot, unlisted, banned, locked_until, moderator = (int(number or 0) for number in numbers)
    return Account(
        player, name.decode(), True, bool(bot), bool(unlisted), bool(banned), locked_until, bool(moderator)
    )
