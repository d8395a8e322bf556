"""Converts seeds, games, races and duels. Whatever is still open stays in Redis."""

import asyncio
import datetime
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any, cast

from pydantic_core import from_json

from samedeal.app.conversion.source import Source, name_in
from samedeal.app.orphans import stop_with_parent
from samedeal.core.clock import CALENDAR
from samedeal.core.games import records
from samedeal.core.games.past import GAMES
from samedeal.core.games.store import game_key
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.sessions import player_key
from samedeal.core.timers import Task, due_key
from samedeal.features.coaching.store import REVIEWS
from samedeal.features.deals.daily_seeds import DAILY_SEEDS
from samedeal.features.ghosts.store import DUELS, DuelStore
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.past import RACE, PastRaces, write_race
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.race import RaceState
from samedeal.model.result import Result
from samedeal.model.summary import Summary, replay, summarise
from samedeal.store.buckets import tag_of_id
from samedeal.store.database import Values
from samedeal_protocol.fields import ChallengeName

_CALENDAR_KEY = "{b0}:calendar"
_REPLAYERS = 2
_WORTH_A_PROCESS = 100  # games
_Stored = tuple[Header, bytes, tuple[Result, int, int] | None]


async def seeds(source: Source) -> None:
    if calendar := await source.core.redis.call("GET", _CALENDAR_KEY):
        await source.core.clock.write_calendar(CALENDAR.validate_json(calendar))
        await source.drop([_CALENDAR_KEY])
    await source.core.clock.read_calendar()
    async for keys in source.batches("daily:*:*:seed"):
        grade_keys = [key.removesuffix("seed") + "difficulty" for key in keys]
        rows = [
            {
                "challenge": name_in(key),
                "date": datetime.date.fromisoformat(key.split(":")[3]),
                "seed": seed.decode(),
                "difficulty": grade and int(grade),
            }
            for key, seed, grade in zip(
                keys, await source.each("GET", keys), await source.each("GET", grade_keys), strict=True
            )
            if seed
        ]
        await source.insert(DAILY_SEEDS, rows)
        await source.drop(keys)
        await source.drop(grade_keys)


async def ended_games(source: Source) -> None:
    """Replaying is most of a conversion's work, so other processes do it while this one reads and writes."""
    loop, pending = (
        asyncio.get_running_loop(),
        deque[tuple[list[_Stored], asyncio.Future[list[Summary | None]]]](),
    )
    with ProcessPoolExecutor(_REPLAYERS, get_context("spawn"), stop_with_parent) as replayers:
        async for keys in source.batches("game:*"):
            games = await _read_games(source, keys)
            pool = replayers if len(games) > _WORTH_A_PROCESS else None
            pending.append((games, loop.run_in_executor(pool, summarise, games)))
            if len(pending) > 2 * _REPLAYERS:
                games, summaries = pending.popleft()
                await _move_games(source, games, await summaries)
        for games, summaries in pending:
            await _move_games(source, games, await summaries)


async def _read_games(source: Source, keys: list[str]) -> list[_Stored]:
    games: list[_Stored] = []
    redis = source.core.redis
    stored = await redis.call_each([("MGET", key, f"{key}:log") for key in keys])
    found = [(_header(from_json(header)), log) for header, log in stored if header and log]
    dailies = [header.id for header, _ in found if header.daily]
    results = await redis.call_each([("HGET", f"{tag_of_id(one)}:archive", one) for one in dailies])
    archive = {game: from_json(result) for game, result in zip(dailies, results, strict=True) if result}
    for header, log in found:
        row = archive.get(header.id)
        games.append((header, log.removeprefix(records.LOG_START), row and (Result(*row[4]), row[3], row[2])))
    return games


async def _move_games(source: Source, games: list[_Stored], summaries: list[Summary | None]) -> None:
    core, rows, moved = source.core, [], []
    people = await source.known({header.owner for header, *_ in games})
    timers = await core.redis.call_each(
        [("ZSCORE", due_key(one.id), Task("game", one.id).member) for one, *_ in games]
    )
    for (header, log, _), summary, timer in zip(games, summaries, timers, strict=True):
        if not (header.bot or header.owner in people):
            moved.append(header.id)
        elif summary and (timer is None or await _was_counted(source, header.owner, header.id)):
            rows.append(core.past_games.row_of(header, log, summary))
            moved.append(header.id)
        else:
            await core.redis.call("SET", game_key(header.id), records.write_header(header), "XX", "KEEPTTL")
    async with core.database.transaction(is_long=True):
        added = await core.past_games.add(rows)
        uncounted = [
            replay(header, log) for header, log, _ in games if source.format == 1 and header.id in added
        ]

        def counting(game: Game, career: Career) -> Career:
            too_fast = source.services[PaceCheck].is_too_fast(game)
            return career.after_game(game, core.contests.of(game.header).terms, too_fast)

        # Format 1 had no careers.
        await source.services[CareerStore].amend_each(
            (one.header.owner, partial(counting, one)) for one in uncounted
        )
    await core.redis.call_each([("UNLINK", game_key(one), f"{game_key(one)}:log") for one in moved])


async def archives(source: Source) -> None:
    """These hold the dailies' results whose replays had expired."""
    redis = source.core.redis
    async for keys in source.batches("archive"):
        for key in keys:
            cursor = None
            while cursor != b"0":
                cursor, flat = await redis.call("HSCAN", key, cursor or 0, "COUNT", 1000)
                rows = [
                    _archived(source, game.decode(), one)
                    for game, one in zip(flat[::2], flat[1::2], strict=True)
                ]
                people = await source.known({row["owner"] for row in rows})
                await source.insert(GAMES, [row for row in rows if row["owner"] in people])
            await source.drop([key])


async def reviews(source: Source) -> None:
    async for keys in source.batches("game:*:review"):
        found = dict(zip(map(name_in, keys), await source.each("GET", keys), strict=True))
        games = await source.known(found, GAMES.c.id)
        await source.insert(
            REVIEWS, [{"game": one, "findings": found[one].decode()} for one in games if found[one]]
        )
        await source.drop(keys)


async def races(source: Source) -> None:
    core, past = source.core, source.services[PastRaces]
    async for keys in source.batches("race:*"):
        finished: dict[str, RaceState] = {}
        for key, fields in zip(keys, await source.hashes(keys), strict=True):
            if "race" not in fields:
                continue
            record = from_json(fields["race"])
            is_owed = record.pop("owed", False)
            race = RACE.validate_python(record)
            state = RaceState(race, 0, int(fields["version"]), {}, {}, "rematch_started" in fields)
            if race.status != "finished":
                await core.redis.call("HSET", key, "race", write_race(race))
            elif is_owed:
                uncounted = [
                    one for one in race.people if not await _was_counted(source, one, f"race:{race.code}")
                ]
                await source.services[RaceLifecycle].move_to_database(state, uncounted)
            else:
                finished[key] = state
        people = await source.known({player for state in finished.values() for player in state.race.people})
        async with core.database.transaction(is_long=True):
            for state in finished.values():
                await past.add(state, people.intersection(state.race.people), core.clock.now())
        await source.drop(list(finished))


async def duels(source: Source) -> None:
    redis = source.core.redis
    async for keys in source.batches("game:*:takers", size=100):
        takers = await source.each("ZRANGE", keys, 0, -1)
        rows = [
            (name_in(key), *taker.decode().split())
            for key, some in zip(keys, takers, strict=True)
            for taker in some
        ]
        await _add_duels(source, rows, is_decided=True)
        await source.drop(keys)
    async for keys in source.batches("player:*:duel:*"):
        claims = zip(keys, await source.each("GET", keys), strict=True)
        rows = [(key.split(":")[4], name_in(key), from_json(claim)["id"]) for key, claim in claims if claim]
        await _add_duels(source, rows, is_decided=False)
        await source.drop(keys)
    async for keys in source.batches("ghosts:*"):
        for key in keys:
            spares, challenge = dict(await redis.scored(key, 0, -1)), cast(ChallengeName, name_in(key))
            kept = await source.known(spares, GAMES.c.id)
            await source.services[DuelStore].add_spares([(game, challenge, spares[game]) for game in kept])
        await source.drop(keys)


async def _add_duels(source: Source, duels: list[tuple[str, ...]], is_decided: bool) -> None:
    """Each is a ghost, a player and their game."""
    for start in range(0, len(duels), 1000):
        some = duels[start : start + 1000]
        ghosts = await source.known({ghost for ghost, _, _ in some}, GAMES.c.id)
        people = await source.known({player for _, player, _ in some})
        rows = [
            {"ghost": ghost, "player": player, "game": game, "is_decided": is_decided}
            for ghost, player, game in some
            if ghost in ghosts and player in people
        ]
        await source.insert(DUELS, rows)


async def _was_counted(source: Source, player: str, mark: str) -> bool:
    return await source.core.redis.call("ZSCORE", player_key(player, "counted"), mark) is not None


def _header(record: dict[str, Any]) -> Header:
    """Earlier formats did not store a game's kind."""
    kinds = {"round": "event", "ranked": "daily", "race": "race", "ghost": "duel"}
    record.setdefault("kind", next((kind for field, kind in kinds.items() if record.get(field)), "practice"))
    record.pop("ranked", None)
    return records.HEADER.validate_python(record)


def _archived(source: Source, game_id: str, stored: bytes) -> Values:
    owner, (challenge, day), seq, moves, (home, elapsed_ms) = from_json(stored)
    date = datetime.date.fromisoformat(day)
    ended_at = source.core.clock.calendar.end_of(date)  # Only its day is known.
    return {
        "id": game_id,
        "owner": owner,
        "kind": "daily",
        "challenge": challenge,
        "date": date,
        "dealt_at": ended_at - elapsed_ms,
        "ended_at": ended_at,
        "home": home,
        "elapsed_ms": elapsed_ms,
        "moves": moves,
        "seq": seq,
        "has_moved": seq > 1,
    }
