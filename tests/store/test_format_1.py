"""Every release must open tests/data/format-1/, whole. Never write those files again."""

import json
from pathlib import Path

from samedeal.app.backup import restore_backup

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
