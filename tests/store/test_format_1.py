"""Every release must open tests/data/format-1/, whole. Never write those files again."""

import asyncio
import json
from pathlib import Path

from samedeal.app.backup import restore_backup
from samedeal.store import keys

DATA = Path(__file__).parents[1] / "data/format-1"


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


async def test_format_1_opens_and_its_games_go_on(world):
    recorded = json.loads((DATA / "expected.json").read_text())
    world.clock.ms = recorded["now"]
    await restore_backup(world.nodes[0], DATA / "backup.jsonl.gz")
    ada = await (await world.connect()).hello(token=recorded["token"])
    for request, expected in recorded["exchanges"]:
        found = await ada.ask(**request)
        assert holds(found, expected), (request, found)
    await world.advance(days=1)
    assert await ada.board("klondike-3", date="2027-01-01") == [(1, "Ada", 0)]


async def test_a_node_that_starts_on_format_1_builds_the_histories_once(world, redis_server, monkeypatch):
    recorded = json.loads((DATA / "expected.json").read_text())
    world.clock.ms = recorded["now"]
    monkeypatch.setattr(world.nodes[0].services.upgrading, "upgrade", lambda: asyncio.sleep(0))
    await restore_backup(world.nodes[0], DATA / "backup.jsonl.gz")
    assert redis_server.client.get(keys.FORMAT) == "1"
    for _ in range(2):  # as after a node that died before it noted the new format
        redis_server.client.set(keys.FORMAT, 1)
        node = await world.add_node()
    ada = await (await world.connect(node)).hello(token=recorded["token"])
    profile = await ada.ask("profile")
    assert redis_server.client.get(keys.FORMAT) == "2"
    assert (profile["streak"], [day["challenge"] for day in profile["calendar"]]) == (1, ["calculation"])
    assert sorted(game["mode"] for game in profile["recent"]) == ["daily", "practice", "race"]
    await ada.ask("delete_account", player=ada.id)
    assert [name for _, name, _ in await (await world.player()).board("calculation")] == ["李雷"]
