"""Converts clubs, their webhooks and their posts."""

from pydantic import TypeAdapter

from samedeal.app.conversion.source import Source, name_in
from samedeal.core.timers import Task, every_due_key
from samedeal.features.chat.store import POSTS, WEBHOOKS
from samedeal.features.clubs.store import CLUBS, MEMBERSHIPS, row_of
from samedeal.model.club import Club
from samedeal.store.buckets import EVERY_BUCKET, key_of

_CLUB = TypeAdapter(Club)
_DONE = -1


async def clubs(source: Source) -> None:
    async for keys in source.batches("club:*", size=50):
        chat_keys = [f"{key}:chat" for key in keys]
        async with source.core.database.transaction(is_long=True):
            for stored, chat in zip(
                await source.each("GET", keys), await source.hashes(chat_keys), strict=True
            ):
                if stored:
                    await _add_club(source, _CLUB.validate_json(stored), chat)
        await source.drop(keys)


async def posts(source: Source) -> None:
    """Each was a timer while it waited, and a key once it had been tried."""
    redis, now = source.core.redis, source.core.clock.now()

    async def add(club: str, post: str, tries: int, due_at: int | None) -> None:
        if await source.known([club], CLUBS.c.id):
            row = {"club": club, "name": post, "queued_at": now, "tries": abs(tries), "due_at": due_at}
            await source.insert(POSTS, [row])

    for due_key in every_due_key():
        for member, at in await redis.scored(due_key, 0, -1):
            task = Task.of(member.encode())
            if task.kind == "post":
                club, post = task.name.split(":", 1)
                tries = int(await redis.call("GET", f"{key_of('club', club)}:chat:{post}") or 0)
                await add(club, post, tries, None if tries == _DONE else at)
            if task.kind in ("post", "digest", "event", "event_deal"):  # The database has their times now.
                await redis.call("ZREM", due_key, member)
    async for key in redis.keys(f"{EVERY_BUCKET}:club:*:chat:*"):
        await add(name_in(key), key.split(":", 4)[4], _DONE, None)
        await source.drop([key])


async def _add_club(source: Source, club: Club, chat: dict[str, str]) -> None:
    people = await source.known([*club.members, *club.removed])
    if not people.intersection(club.members):
        return
    await source.insert(CLUBS, [row_of(club)])
    # When they joined is not known, so they count as members of every past week, as they did before.
    rows = [
        {"club": club.id, "position": position, "player": player, "joined_at": 0}
        | {"left_at": 0 if player in club.removed else None, "is_removed": player in club.removed}
        for position, player in enumerate((*club.members, *club.removed), 1)
        if player in people
    ]
    await source.insert(MEMBERSHIPS, rows)
    if "address" in chat:
        numbers = {name: int(chat.get(name, 0)) for name in ("set_at", "failures", "not_before")}
        news = {"posted_at": int(chat.get("posted_at", 0)) or None, "problem": chat.get("problem") or None}
        webhook = {"club": club.id, "address": chat["address"], "digest_at": source.core.clock.now()}
        await source.insert(WEBHOOKS, [{**webhook, **numbers, **news}])
