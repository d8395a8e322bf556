"""Converts events, with every edition that Redis still had."""

from dataclasses import replace

from pydantic_core import from_json

from samedeal.app.conversion.source import Source
from samedeal.features.events.event import Event
from samedeal.features.events.standings import Entry, Score
from samedeal.features.events.store import (
    EDITIONS,
    ENTRIES,
    EVENT,
    EVENTS,
    SCORES,
    entry_row,
    event_row,
    score_row,
)

_FEATURED_KEY = "{b0}:events:featured"


async def events(source: Source) -> None:
    featured, now = await source.core.redis.fields(_FEATURED_KEY), source.core.clock.now()
    async for keys in source.batches("event:*"):
        for key in keys:
            (fields,) = await source.hashes([key])
            if "record" not in fields:
                continue
            event = EVENT.validate_json(fields["record"])
            event = replace(event, owner="".join(await source.known([event.owner])))
            row = {
                **event_row(event, now),
                "code": event.code,
                "revision": int(fields["revision"]),
                "version": int(fields["version"]),
                "created_at": event.ended_at or now,
                "featured_at": now if event.code in featured else None,
            }
            async with source.core.database.transaction(is_long=True):
                await source.insert(EVENTS, [row])
                for edition in range(1, event.edition + 1):
                    await _add_edition(source, event, edition, f"{key}:{edition}")
            await source.drop([key])
    await source.drop([_FEATURED_KEY])


async def _add_edition(source: Source, event: Event, number: int, key: str) -> None:
    results, entries = await source.hashes([f"{key}:results", f"{key}:entries"])
    if not results and number < event.edition:
        return
    edition, final = {"event": event.code, "edition": number}, results.get("record")
    ending = {"final": final, "ended_at": final and from_json(final)["ended_at"]}
    await source.insert(
        EDITIONS, [{**edition, **ending, "rounds": int(results.get("rounds", 0)), "version": 1}]
    )
    people = await source.known(entries)
    await source.insert(ENTRIES, [entry_row(edition, one, Entry(*from_json(entries[one]))) for one in people])
    scores = ((one, row) for one in people for row in from_json(f"[{results.get(f'scores:{one}', '')[:-1]}]"))
    await source.insert(SCORES, [score_row(edition, player, Score(*row)) for player, row in scores])
