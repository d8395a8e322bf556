"""Every release must open each tests/data/format-N/, whole. Never write those files again."""

import asyncio
import json
from pathlib import Path

from samedeal.app.backup import restore_backup
from samedeal.store.buckets import FORMAT_KEY

DATA = Path(__file__).parents[1] / "data"


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


async def restored(world, folder):
    recorded = json.loads((DATA / folder / "expected.json").read_text())
    world.clock.ms = recorded["now"]
    await restore_backup(world.nodes[0], DATA / folder / "backup.jsonl.gz")
    return recorded


async def answering_as_recorded(world, folder):
    recorded = await restored(world, folder)
    ada = await (await world.connect()).hello(token=recorded["token"])
    for request, expected in recorded["exchanges"]:
        found = await ada.ask(**request)
        assert holds(found, expected), (request, found)
    return ada


async def test_format_2_opens_and_the_operator_can_still_undo(world):
    ada = await answering_as_recorded(world, "format-2")
    moderation = world.nodes[0].features.moderation.service
    assert [flag.event[:10] for flag in await moderation.flags()] == ["rated race"]
    assert len(await moderation.reports()) == 1
    await moderation.undo(1)
    assert [name for _, name, _ in await ada.board("klondike-3")] == ["Ada", "李雷"]


async def test_format_1_opens_and_its_games_go_on(world):
    ada = await answering_as_recorded(world, "format-1")
    await world.advance(days=1)
    assert await ada.board("klondike-3", date="2027-01-01") == [(1, "Ada", 0)]


async def test_a_node_that_starts_on_format_1_builds_the_histories_once(world, redis_server, monkeypatch):
    monkeypatch.setattr(world.nodes[0].core.migrations, "run", lambda: asyncio.sleep(0))
    recorded = await restored(world, "format-1")
    assert redis_server.client.get(FORMAT_KEY) == "1"
    for _ in range(2):  # as after a node that died before it noted the new format
        redis_server.client.set(FORMAT_KEY, 1)
        node = await world.add_node()
    ada = await (await world.connect(node)).hello(token=recorded["token"])
    profile = await ada.ask("profile")
    assert redis_server.client.get(FORMAT_KEY) == "3"
    assert (profile["streak"], [day["challenge"] for day in profile["calendar"]]) == (1, ["calculation"])
    assert sorted(game["mode"] for game in profile["recent"]) == ["daily", "practice", "race"]
    await ada.ask("delete_account", player=ada.id)
    assert [name for _, name, _ in await (await world.player()).board("calculation")] == ["李雷"]
