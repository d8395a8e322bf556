"""Every release must open each data set in tests/data/, whole. Never write those files again."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

import pytest

from samedeal.app import backup_file
from samedeal.app.conversion.source import Source
from samedeal.features.moderation.service import Moderation
from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.errors import CannotStart, Unavailable
from tests.support import databases
from tests.support.old_sites import holds, lay_out
from tests.support.process import run_samedeal
from tests.support.world import World

DATA = Path(__file__).parents[1] / "data"


def exchanges(recorded):
    """`standings` is no longer a request. The boards that it added up are still compared."""
    return [one for one in recorded["exchanges"] if one[0]["type"] != "standings"]


async def restored(world, folder):
    recorded = json.loads((DATA / folder / "expected.json").read_text())
    world.clock.ms = recorded["now"]
    await world.restore(DATA / folder / "backup.jsonl.gz", replace=False)
    return recorded


async def answering_as_recorded(world, folder):
    recorded = await restored(world, folder)
    ada = await (await world.connect()).hello(token=recorded["token"])
    for request, expected in exchanges(recorded):
        found = await ada.ask(**request)
        assert holds(found, expected), (
            request,
            {
                name: (found.get(name), one)
                for name, one in expected.items()
                if not holds(found.get(name), one)
            },
        )
    return ada


async def test_format_2_opens_and_the_operator_can_still_undo(world):
    ada = await answering_as_recorded(world, "format-2-first")
    moderation = world.nodes[0].services[Moderation]
    assert [flag.event[:10] for flag in await moderation.flags()] == ["rated race"]
    assert len(await moderation.reports()) == 1
    await moderation.undo(1)
    assert [name for _, name, _ in await ada.board("klondike-3")] == ["Ada", "李雷"]


async def test_format_1_opens_and_its_games_go_on(world):
    ada = await answering_as_recorded(world, "format-1")
    await world.advance(days=1)
    assert await ada.board("klondike-3", date="2027-01-01") == [(1, "Ada", 0)]


async def test_the_second_format_2_opens(world):
    await answering_as_recorded(world, "format-2-second")


async def test_the_last_format_2_opens_and_a_held_race_can_still_be_approved(world):
    folder = "format-2-0.1.0"
    ada = await answering_as_recorded(world, folder)
    before = await ada.ask("ladder", challenge="klondike-3")
    moderation = world.nodes[0].services[Moderation]
    await moderation.approve(json.loads((DATA / folder / "expected.json").read_text())["held_game"])
    assert (await ada.ask("ladder", challenge="klondike-3"))["entries"] != before["entries"]
    await moderation.undo(2)
    assert len(await moderation.reports()) == 2


async def test_format_3_opens_and_a_result_that_was_held_as_a_copy_is_still_the_moderators(world):
    ada = await answering_as_recorded(world, "format-3")
    recorded = json.loads((DATA / "format-3/expected.json").read_text())
    await ada.ask("admin_act", verb="approve", subject=recorded["held_game"])
    assert [name for _, name, _ in await ada.board("freecell")] == ["Bob", "Ada"]
    assert (await ada.ask("sign_in", code=recorded["recovery_code"]))["player"]["id"] == ada.id
    assert await ada.refused("watch", race=recorded["empty_race"]) == "no_such_race"


async def test_a_round_that_was_open_goes_on_after_the_conversion(world):
    recorded = await restored(world, "format-2-0.1.0")
    ada = await (await world.connect()).hello(token=recorded["token"])
    await ada.do(await ada.pushed("game", game=recorded["round_game"]), "resign")
    event = await ada.pushed("event", event=recorded["event"], live=None)
    assert [row["points"] for row in event["standings"]] == [100, 79]


async def old_redis(redis_server, folder, tmp_path):
    """Fills the stores as that release left them. Returns a world with no node yet, and what was recorded."""
    recorded = json.loads((DATA / folder / "expected.json").read_text())
    await lay_out(DATA / folder / "backup.jsonl.gz", redis_server.url, databases.url())
    world = World(redis_server.url, data_dir=tmp_path)
    world.clock.ms = recorded["now"]
    return world, recorded


@pytest.mark.parametrize("folder", ["format-1", "format-2-0.1.0"])
async def test_a_conversion_that_dies_after_every_batch_still_ends_whole(
    redis_server, tmp_path, monkeypatch, folder
):
    world, recorded = await old_redis(redis_server, folder, tmp_path)
    real, died_at = Source.drop, set()

    async def dying_once(source, keys):
        if (source.step, len(keys)) not in died_at:
            died_at.add((source.step, len(keys)))
            raise Unavailable("killed")
        await real(source, keys)

    monkeypatch.setattr(Source, "drop", dying_once)
    while not world.nodes:
        with suppress(CannotStart):
            await world.add_node()
    ada = await (await world.connect()).hello(token=recorded["token"])
    for request, expected in exchanges(recorded):
        assert holds(await ada.ask(**request), expected), request
    if folder == "format-1":
        assert sorted(game["mode"] for game in (await ada.ask("profile"))["recent"]) == [
            "daily",
            "practice",
            "race",
        ]
    await world.close()
    assert len(died_at) > 4
    (copy,) = tmp_path.glob("format-*-backup.gz")
    kept, original = (
        {piece.key for piece in backup_file.read(one)} for one in (copy, DATA / folder / "backup.jsonl.gz")
    )
    assert kept == original
    left = {key.split(":")[1] for key in redis_server.client.keys("{b*")}
    assert not left & {"daily", "archive", "club", "admin", "ghosts", "events"}


async def test_a_backup_of_an_unconverted_redis_leaves_it_as_it_is(redis_server, tmp_path):
    await old_redis(redis_server, "format-2-0.1.0", tmp_path)
    assert run_samedeal("backup", tmp_path / "old.gz", "--redis-url", redis_server.url).returncode == 0
    assert (backup_file.heading_of(tmp_path / "old.gz").format, redis_server.client.get(FORMAT_KEY)) == (
        2,
        "2",
    )


async def test_a_site_of_format_3_is_upgraded_where_it_is(redis_server, tmp_path):
    world, recorded = await old_redis(redis_server, "format-3", tmp_path)
    await asyncio.gather(world.add_node(), world.add_node())
    ada = await (await world.connect()).hello(token=recorded["token"])
    for request, expected in exchanges(recorded):
        assert holds(await ada.ask(**request), expected), request
    await world.close()
    assert backup_file.heading_of(tmp_path / "format-3-backup.gz")[:2] == (3, "0004")
    assert redis_server.client.get(FORMAT_KEY) == "4"
