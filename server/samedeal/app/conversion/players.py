"""Converts accounts, careers and histories."""

import datetime
import re
from functools import partial
from typing import Any

from pydantic_core import from_json
from sqlalchemy import bindparam, select, update

from samedeal.app.conversion.source import Source, name_in
from samedeal.core.games.past import GAMES
from samedeal.core.players.careers import CAREER, CareerStore
from samedeal.core.players.store import PLAYERS
from samedeal.features.accounts.credentials import CODES, DEVICES, LINK_LASTS_MS
from samedeal.model.career import Career
from samedeal.store.buckets import EVERY_BUCKET
from samedeal.store.database import Values

_CURSOR = "conversion cursor"
_MARKS = ("bot", "unlisted", "banned", "moderator")
_PLAYERS_LISTS = ("counted", "clubs", "events", "own_events", "editions", "duels", "attempt:*:*")
_LEFTOVERS = (
    *(f"player:*:{name}" for name in (*_PLAYERS_LISTS, "career", "history", "retries")),
    *(f"daily:*:*:{name}" for name in ("board", "moves", "games")),
    *(f"game:*:{name}" for name in ("ghosts", "racing", "takers")),
    *("club:*:events", "club:*:chat", "ladder:*", "event:*:*:entries", "event:*:*:results"),
)


async def accounts(source: Source) -> None:
    core = source.core
    async for keys in source.batches("player:*"):
        career_keys, now = [f"{key}:career" for key in keys], core.clock.now()
        found = (
            await source.hashes(keys),
            await source.each("PTTL", keys),
            await source.each("GET", career_keys),
        )
        players, devices, codes, careers = list[Values](), list[Values](), list[Values](), {}
        for player, fields, left_ms, career in zip(map(name_in, keys), *found, strict=True):
            if "name" not in fields:  # It has expired meanwhile.
                continue
            players.append(
                {
                    "id": player,
                    "name": fields["name"],
                    **{mark: fields.get(mark) == "1" for mark in _MARKS},
                    "name_locked_until": int(fields.get("name_locked_until", 0)),
                    "guest_until": now + left_ms if left_ms >= 0 else None,
                }
            )
            devices += (
                {"player": player, "token_hash": name.removeprefix("token:"), "signed_in_at": int(at)}
                for name, at in fields.items()
                if name.startswith("token:")
            )
            codes += ({"player": player, **code} for code in _codes(fields))
            if career:
                careers[player] = CAREER.validate_json(career)
        async with core.database.transaction(is_long=True):
            for table, rows in ((PLAYERS, players), (DEVICES, devices), (CODES, codes)):
                await source.insert(table, rows)
            await source.services[CareerStore].write(careers, {})
        await source.drop(keys)
        await source.drop(career_keys)


async def histories(source: Source) -> None:
    """The results are in the games' rows by now. A history adds only what was withheld, or won on a retry."""
    database = source.core.database
    withholding = update(GAMES).where(GAMES.c.id == bindparam("game")).values(ruling=bindparam("withheld"))
    async for keys in source.batches("player:*:history", size=100):
        attempts = (from_json(one) for history in await source.hashes(keys) for one in history.values())
        withheld = [{"game": game, "withheld": why[0]} for game, _, *why in attempts if why and why[0]]
        await database.execute_each(withholding, withheld)
        await source.drop(keys)
    async for keys in source.batches("player:*:retries"):
        async with database.transaction(is_long=True):
            for key, retries in zip(keys, await source.hashes(keys), strict=True):
                for date, challenge in map(str.split, retries):
                    attempt = update(GAMES).filter_by(owner=name_in(key), challenge=challenge)
                    await database.execute(
                        attempt.filter_by(date=datetime.date.fromisoformat(date)).values(won_on_retry=True)
                    )
        await source.drop(keys)


async def totals(source: Source) -> None:
    """Earlier formats worked streaks out from the whole history at each request."""
    core, done = source.core, 0
    page = select(PLAYERS.c.id).order_by(PLAYERS.c.id).limit(200)
    while players := await core.database.values(
        page.where(PLAYERS.c.id > (await core.site.get(_CURSOR) or ""))
    ):
        async with core.database.transaction(is_long=True):
            attempts = await core.past_games.attempts_of_each(players)
            await source.services[CareerStore].amend_each(
                (player, partial(Career.with_attempts, attempts=found))
                for player, found in attempts.items()
                if found
            )
            await core.site.set(_CURSOR, players[-1])
        source.show_progress(done := done + len(players))
    await core.site.forget(_CURSOR)


async def leftovers(source: Source) -> None:
    """Deletes the indexes and marks that the database has replaced."""
    redis = source.core.redis
    is_left_over = re.compile(
        "|".join(f"[^:]+:{one.replace('*', '[^:]+')}" for one in _LEFTOVERS).encode()
    ).fullmatch
    async for keys in redis.scan(f"{EVERY_BUCKET}:*"):
        await source.drop([key.decode() for key in keys if is_left_over(key)])
    await redis.call("DEL", "{samedeal}:migrations")


def _codes(fields: dict[str, str]) -> list[dict[str, Any]]:
    codes: list[dict[str, Any]] = []
    if "link" in fields:
        made_at = int(fields["link_until"]) - LINK_LASTS_MS
        codes.append({"kind": "link", "hash": fields["link"], "made_at": made_at, "held_by": None})
    if "recovery" in fields:
        made_at, holder = (
            int(fields.get("recovery_made_at", 0)),
            fields.get("recovery_by", "").removeprefix("token:"),
        )
        codes.append(
            {"kind": "recovery", "hash": fields["recovery"], "made_at": made_at, "held_by": holder or None}
        )
    return codes
