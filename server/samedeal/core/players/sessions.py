"""What Redis remembers of those who are playing, so that they can come back while the database is down."""

from collections.abc import Collection

from pydantic_core import from_json, to_json

from samedeal.core.wiring import Service
from samedeal.model.account import Account
from samedeal.model.calendar import HOUR_MS
from samedeal.store.buckets import key_of
from samedeal.store.redis_client import Redis

_KEPT_MS = 26 * HOUR_MS  # as long as a daily is open


def player_key(player: str, part: str) -> str:
    return f"{key_of('player', player)}:{part}"


class Sessions(Service):
    redis: Redis

    async def open(self, account: Account, token_hash: str) -> None:
        key = _key(account.id)
        await self.redis.call_each(
            [("HSET", key, token_hash, 1, "account", to_json(account)), ("PEXPIRE", key, _KEPT_MS)]
        )

    async def renew(self, players: Collection[str]) -> None:
        await self.redis.call_each([("PEXPIRE", _key(player), _KEPT_MS) for player in players])

    async def has(self, player: str, token_hash: str) -> bool:
        return bool(await self.redis.call("HEXISTS", _key(player), token_hash))

    async def accounts(self, players: Collection[str]) -> dict[str, Account]:
        found = await self.redis.call_each([("HGET", _key(player), "account") for player in players])
        return {account.id: account for account in (Account(*from_json(one)) for one in found if one)}

    async def refresh(self, account: Account) -> None:
        if account.exists:
            await self.redis.run("if_exists", [_key(account.id)] * 2, "HSET", "account", to_json(account))
        else:
            await self.close_all(account.id)

    async def close(self, player: str, token_hashes: Collection[str]) -> None:
        if token_hashes:
            await self.redis.call("HDEL", _key(player), *token_hashes)

    async def close_all(self, player: str) -> None:
        await self.redis.call("DEL", _key(player))


def _key(player: str) -> str:
    return player_key(player, "session")
