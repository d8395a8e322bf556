"""Tokens, device links and recovery codes. Each begins with its player's id, and only its hash is stored."""

import secrets
from hashlib import sha256

from samedeal.core.players.store import player_key
from samedeal.model.ids import PLAYER_ID_LENGTH, new_id
from samedeal.store.database import Database
from samedeal.store.retention import Retention

MOST_DEVICES = 20
_SECRET_LENGTH = 16  # 79 bits
_TOKEN = "token:"


def player_of(token: str) -> str:
    return token.partition(".")[0]


class CredentialStore:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._retention = retention

    async def create_player(self, player: str, name: str, now: int) -> str:
        token = _new_token(player)
        await self._database.run(
            "create_player", [player_key(player)], name, _field(token), now, self._retention.idle_ms
        )
        return token

    async def accepts(self, token: str) -> bool:
        player = player_of(token)
        if not (player.isascii() and player.isalnum()):
            return False
        return bool(await self._database.call("HEXISTS", player_key(player), _field(token)))

    async def new_link(self, player: str, until: int, key: str | None = None) -> str:
        return await self._new_code(player, key, "link", "link_until", until)

    async def new_recovery_code(self, token: str, now: int, key: str | None = None) -> str:
        return await self._new_code(
            player_of(token), key, "recovery", "recovery_made_at", now, "recovery_by", _field(token)
        )

    async def recovery_made_at(self, player: str) -> int | None:
        made_at = await self._database.call("HGET", player_key(player), "recovery_made_at")
        return None if made_at is None else int(made_at)

    async def holds_recovery_code(self, token: str) -> bool:
        holder = await self._database.call("HGET", player_key(player_of(token)), "recovery_by")
        return bool(holder == _field(token).encode())

    async def holder_of(self, code: str, now: int) -> str | None:
        return code[:PLAYER_ID_LENGTH] if await self._kind_of(code, now) else None

    async def redeem(self, code: str, now: int, key: str | None = None) -> str | None:
        """A new token for the code's player. A link is used up, and a recovery code is not."""
        player, kind = code[:PLAYER_ID_LENGTH], await self._kind_of(code, now)
        account, token = player_key(player), _new_token(player, key and f"{key} {code}")
        if key and await self.accepts(token):  # the first answer was lost
            return token
        if kind == "link":
            added = await self._database.run("use_link", [account], _hash(code), _field(token), now)
        else:  # whoever comes back by the code has it, and counts on it
            fields = (_field(token), now, "recovery_by", _field(token))
            added = kind and await self._database.run("if_exists", [account, account], "HSET", *fields)
        if not added:
            return None
        if oldest := (await self._others(token))[: 1 - MOST_DEVICES]:
            await self._database.call("HDEL", account, *oldest)
        return token

    async def devices(self, token: str) -> int:
        return 1 + len(await self._others(token))

    async def revoke_others(self, token: str) -> None:
        """With any unused link, and a recovery code that another device made or last used."""
        key = player_key(player_of(token))
        codes = ["link", "link_until"]
        if not await self.holds_recovery_code(token):
            codes += ("recovery", "recovery_made_at", "recovery_by")
        await self._database.call("HDEL", key, *codes)  # first, so that they add no token meanwhile
        if others := await self._others(token):
            await self._database.call("HDEL", key, *others)

    async def _others(self, token: str) -> list[str]:
        """The fields of the player's other tokens, oldest first."""
        fields = await self._database.fields(player_key(player_of(token)))
        others = (name for name in fields if name.startswith(_TOKEN) and name != _field(token))
        return sorted(others, key=lambda name: int(fields[name]))

    async def _new_code(self, player: str, key: str | None, field: str, *more_fields: str | int) -> str:
        code = player + new_id(_SECRET_LENGTH, key)
        await self._database.run(
            "if_exists", [player_key(player)] * 2, "HSET", field, _hash(code), *more_fields
        )
        return code

    async def _kind_of(self, code: str, now: int) -> str | None:
        link, until, recovery = await self._database.call(
            "HMGET", player_key(code[:PLAYER_ID_LENGTH]), "link", "link_until", "recovery"
        )
        hashed = _hash(code).encode()
        return "link" if link == hashed and now < int(until) else "recovery" if recovery == hashed else None


def _new_token(player: str, key: str | None = None) -> str:
    return f"{player}.{secrets.token_urlsafe(24) if key is None else _hash(key)[:48]}"


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _field(token: str) -> str:
    return _TOKEN + _hash(token)
