"""Tokens, device links and recovery codes. Each begins with its player's id, and only its hash is stored."""

import secrets
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    select,
    update,
)

from samedeal.core.players.sessions import Sessions
from samedeal.core.players.store import PLAYERS, PlayerStore, account_of
from samedeal.core.wiring import Service
from samedeal.model.account import Account
from samedeal.model.ids import PLAYER_ID_LENGTH, hash_of, new_id
from samedeal.store.batcher import Batcher
from samedeal.store.database import Database
from samedeal.store.errors import DatabaseUnavailable
from samedeal.store.tables import METADATA, Id, number, reference, text
from samedeal_protocol.errors import Refusal

MOST_DEVICES = 20
DEVICES = Table(
    "devices",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column("token_hash", Id, primary_key=True),
    number("signed_in_at"),
)
CODES = Table(
    "codes",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column("kind", Text, primary_key=True, comment="Either link or recovery."),
    text("hash"),
    number("made_at"),
    Column("held_by", Text, comment="The token that made or last used it, or the passkey that earned it."),
)
PASSKEYS = Table(
    "passkeys",
    METADATA,
    Column("id", Id, primary_key=True),
    reference("player", "players.id", index=True),
    Column("public_key", LargeBinary, nullable=False),
    *map(number, ("sign_count", "made_at")),
    Column("held_by", Text, comment="The token that made or last used it."),
    Column("is_synced", Boolean, comment="WebAuthn's backup state. Null until an older one is used again."),
)
LINK_LASTS_MS = 600_000
_SECRET_LENGTH = 16  # 79 bits
_HOLDERS = select(DEVICES.c.token_hash, PLAYERS).join_from(DEVICES, PLAYERS)
_HOLDERS = _HOLDERS.where(DEVICES.c.player.in_(bindparam("ids", expanding=True)))


class Guest(NamedTuple):
    token: str
    name: str
    created_at: int


class Recovery(NamedTuple):
    made_at: int | None
    is_mine: bool


class Passkey(NamedTuple):
    is_mine: bool
    """This device made or last used it."""
    is_synced: bool


def player_of(token: str) -> str:
    return token.partition(".")[0]


class CredentialStore(Service):
    database: Database
    players: PlayerStore
    sessions: Sessions

    def __post_init__(self) -> None:
        self._creating = Batcher(self._create, cost_s=1e-3)
        self._check_together = self.database.batched(self._holders)

    async def create_player(self, player: str, name: str, now: int) -> str:
        token = _new_token(player)
        await self._creating.add(Guest(token, name, now))
        return token

    async def holder(self, token: str) -> Account | None:
        """Returns the token's player. While the database is down, a session can still vouch for one."""
        player, sessions = player_of(token), self.sessions
        if not (player.isascii() and player.isalnum()):
            return None
        try:
            return (await self._check_together(player)).get(hash_of(token))
        except DatabaseUnavailable:
            if await sessions.has(player, hash_of(token)):
                return (await sessions.accounts([player])).get(player)
            raise

    async def open_session(self, account: Account, token: str) -> None:
        await self.sessions.open(account, hash_of(token))

    async def close_session(self, token: str) -> None:
        await self.sessions.close(player_of(token), [hash_of(token)])

    async def new_code(self, token: str, kind: str, now: int, key: str | None = None) -> str:
        async with self.database.transaction(player_of(token)):
            await self.check_signed_in(token)
            return await self._issue(player_of(token), kind, hash_of(token), now, key)

    async def link_by_passkey(self, player: str, passkey: str, now: int) -> str:
        """A device link. Whoever uses it then holds the passkey."""
        return await self._issue(player, "link", passkey, now)

    async def add_passkey(
        self, token: str, passkey: str, public_key: bytes, sign_count: int, is_synced: bool, now: int
    ) -> None:
        player = player_of(token)
        row = {
            "id": passkey,
            "player": player,
            "public_key": public_key,
            "sign_count": sign_count,
            "is_synced": is_synced,
        }
        async with self.database.transaction(player):
            await self.check_signed_in(token)
            adding = self.database.insert_new(PASSKEYS).values(**row, made_at=now, held_by=hash_of(token))
            await self.database.execute(adding)
            newest = select(PASSKEYS.c.id).filter_by(player=player).order_by(PASSKEYS.c.made_at.desc())
            too_old = PASSKEYS.c.id.not_in(newest.limit(MOST_DEVICES))
            await self.database.execute(delete(PASSKEYS).filter_by(player=player).where(too_old))

    async def passkeys(self, token: str) -> dict[str, Passkey]:
        """By id."""
        rows = await self.database.rows(select(PASSKEYS).filter_by(player=player_of(token)))
        return {row.id: Passkey(row.held_by == hash_of(token), bool(row.is_synced)) for row in rows}

    async def has_way_back(self, player: str) -> bool:
        ways = select(CODES.c.player).where(_code_of(player, "recovery"))
        synced = select(PASSKEYS.c.player).filter_by(player=player, is_synced=True)
        return bool(await self.database.value(select(ways.exists() | synced.exists())))

    async def sign_out(self, token: str) -> None:
        async with self.database.transaction(player_of(token)):
            await self._revoke(player_of(token), [hash_of(token)])

    async def recovery(self, token: str) -> Recovery:
        row = await self.database.row(select(CODES).where(_code_of(player_of(token), "recovery")))
        return Recovery(row.made_at, row.held_by == hash_of(token)) if row else Recovery(None, False)

    async def holder_of(self, code: str, now: int) -> str | None:
        return code[:PLAYER_ID_LENGTH] if await self._kind_of(code, now) else None

    async def redeem(self, code: str, now: int, key: str | None = None) -> str | None:
        """A new token for the code's player. A link is used up, and a recovery code is not."""
        player = code[:PLAYER_ID_LENGTH]
        token = _new_token(player, key and f"{key} {code}")
        async with self.database.transaction(player):
            others = await self._token_hashes(player)
            if hash_of(token) in others:  # The first answer was lost.
                return token
            kind = await self._kind_of(code, now)
            if kind is None:
                return None
            earned_by = select(CODES.c.held_by).where(_code_of(player, kind)).scalar_subquery()
            by_passkey = update(PASSKEYS).filter_by(player=player, id=earned_by)
            await self.database.execute(by_passkey.values(held_by=hash_of(token)))
            # Whoever comes back by a recovery code has it, and counts on it.
            using = delete(CODES) if kind == "link" else update(CODES).values(held_by=hash_of(token))
            await self.database.execute(using.where(_code_of(player, kind)))
            await self.database.execute(DEVICES.insert().values(_device(token, now)))
            await self._revoke(player, others[: 1 - MOST_DEVICES])
        return token

    async def devices(self, token: str) -> int:
        return len(await self._token_hashes(player_of(token)))

    async def revoke_others(self, token: str) -> None:
        """With any unused link, and any recovery code or passkey that another device made or last used."""
        player = player_of(token)
        async with self.database.transaction(player):
            await self.check_signed_in(token)  # Another device may have just done the same.
            is_anothers = (CODES.c.kind == "link") | CODES.c.held_by.is_distinct_from(hash_of(token))
            await self.database.execute(delete(CODES).where(CODES.c.player == player, is_anothers))
            theirs = delete(PASSKEYS).filter_by(player=player).where(PASSKEYS.c.held_by != hash_of(token))
            await self.database.execute(theirs)
            await self._revoke(
                player, [one for one in await self._token_hashes(player) if one != hash_of(token)]
            )

    async def check_signed_in(self, token: str) -> None:
        if hash_of(token) not in await self._token_hashes(player_of(token)):
            raise Refusal.of("signed_out")

    async def _issue(self, player: str, kind: str, held_by: str, now: int, key: str | None = None) -> str:
        """Returns a new code, which replaces any earlier one of its kind."""
        code = player + new_id(_SECRET_LENGTH, key)
        row = {"player": player, "kind": kind, "hash": hash_of(code), "made_at": now, "held_by": held_by}
        await self.database.execute_each(self.database.upsert(CODES), [row])
        return code

    async def _revoke(self, player: str, token_hashes: list[str]) -> None:
        revoked = (DEVICES.c.player == player) & DEVICES.c.token_hash.in_(token_hashes)
        await self.database.execute(delete(DEVICES).where(revoked))
        await self.sessions.close(player, token_hashes)

    async def _token_hashes(self, player: str) -> list[str]:
        """Oldest first."""
        mine = select(DEVICES.c.token_hash).where(DEVICES.c.player == player)
        return await self.database.values(mine.order_by(DEVICES.c.signed_in_at))

    async def _kind_of(self, code: str, now: int) -> str | None:
        matches = (CODES.c.player == code[:PLAYER_ID_LENGTH]) & (CODES.c.hash == hash_of(code))
        row = await self.database.row(select(CODES).where(matches))
        return row.kind if row and (row.kind == "recovery" or now < row.made_at + LINK_LASTS_MS) else None

    async def _create(self, guests: list[Guest]) -> None:
        async with self.database.transaction():
            await self.players.add_guests({player_of(guest.token): guest.name for guest in guests})
            await self.database.execute_each(
                DEVICES.insert(), [_device(one.token, one.created_at) for one in guests]
            )

    async def _holders(self, players: list[str]) -> dict[str, Account]:
        return {row[0]: account_of(row[1:]) for row in await self.database.rows(_HOLDERS, {"ids": players})}


def _code_of(player: str, kind: str) -> ColumnElement[bool]:
    return (CODES.c.player == player) & (CODES.c.kind == kind)


def _device(token: str, now: int) -> dict[str, str | int]:
    return {"player": player_of(token), "token_hash": hash_of(token), "signed_in_at": now}


def _new_token(player: str, key: str | None = None) -> str:
    return f"{player}.{secrets.token_urlsafe(24) if key is None else hash_of(key)[:48]}"
