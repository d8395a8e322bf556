import asyncio
import gzip
import tempfile

import pytest

from samedeal.app.backup import restore_backup, write_backup
from samedeal.app.node import Node
from samedeal.features.races.store import race_key
from samedeal.model import log
from samedeal.settings import Settings
from samedeal.store import snapshot
from samedeal.store.errors import CannotStart
from tests.support import databases
from tests.support.markers import on_sqlite
from tests.support.process import run_samedeal
from tests.support.world import World
from tools.crowd import Crowd
from tools.redis_servers import single


async def test_a_backup_taken_while_games_go_on_restores_to_another_folder(servers, redis_server, tmp_path):
    server = await servers.start("--redis-url", redis_server.url, "--no-rate-limits")
    file = tmp_path / "copy.gz"
    async with Crowd(redis_server.url, databases.url(), [server.ws_url]) as crowd:
        before = {game: list(events) for game, events in crowd.acknowledged.items()}
        backed_up = await asyncio.to_thread(run_samedeal, "backup", file, "--redis-url", redis_server.url)
        assert (backed_up.returncode, file.stat().st_mode & 0o777) == (0, 0o600)

    assert run_samedeal("restore", file, "--data-dir", tmp_path / "data").returncode == 0
    assert "--replace" in run_samedeal("restore", file, "--data-dir", tmp_path / "data").stderr
    await servers.start()
    assert run_samedeal("backup", tmp_path / "again.gz", "--data-dir", tmp_path / "data").returncode == 0
    core = Node(Settings(data_dir=tmp_path / "data"), f"unix://{tmp_path}/data/redis.sock").core
    await core.clock.synchronise()
    for game_id, events in before.items():
        restored = [event for event, _ in log.events((await core.games.get(game_id)).log)]
        assert restored[: len(events)] == events
        assert crowd.acknowledged[game_id][: len(restored)] == restored
    await core.close()


async def test_what_happens_in_the_middle_of_a_backup_is_squared_on_restore(
    world, ada, bob, tmp_path, monkeypatch
):
    await bob.do(await bob.ask("daily", challenge="klondike-1"), "s-w resign")
    game = await ada.do(await ada.ask("daily", challenge="klondike-1"), "s-w")
    code, adas, _ = await world.race(ada, bob)
    pieces = snapshot.pieces

    async def interrupted(database):
        async for piece in pieces(database):
            yield piece
            if piece.key.decode() == race_key(code):
                await ada.do(adas, "s-w")
        await ada.do(game, "resign")  # Now both stores' copies have it.

    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "pieces", interrupted)
        await write_backup(world.nodes[0], tmp_path / "copy")
    await world.restore(tmp_path / "copy")
    ada = await world.again(ada)
    await world.advance(seconds=1)
    assert sorted(await ada.board("klondike-1")) == [(1, "Ada", 0), (1, "Bob", 0)]
    assert (await ada.ask("resume", game=adas["game"]))["seq"] == 1
    assert (await ada.ask("race_join", race=code))["players"][0]["moves"] == 1
    assert (await ada.ask("profile"))["tallies"][0]["played"] == 1


@pytest.mark.parametrize("damage", ["cut short", "no last line", "not gzip", "empty", "newer", "missing"])
async def test_a_bad_file_is_refused_and_changes_nothing(world, ada, tmp_path, damage):
    game, file = await ada.play(), tmp_path / "copy"
    await write_backup(world.nodes[0], file)
    whole = file.read_bytes()
    text = gzip.decompress(whole)
    file.unlink()
    if damage != "missing":
        file.write_bytes(
            {
                "cut short": whole[:-6],
                "no last line": gzip.compress(text[: text.rindex(b'{"pieces"')]),
                "not gzip": text,
                "empty": b"",
                "newer": gzip.compress(text.replace(b'"samedeal": ', b'"samedeal": 9')),
            }[damage]
        )
    with pytest.raises(
        CannotStart, match={"newer": "format 9", "missing": "No such file"}.get(damage, "not a whole")
    ):
        await restore_backup(world.nodes[0], file, replace=True)
    assert (await ada.do(game, "s-w"))["seq"] == 1


async def test_an_event_goes_on_from_a_backup(world, ada, bob, tmp_path):
    code = await world.event(ada, ada, bob, time_limit_s=60)
    adas, _ = await world.round(ada, code, ada, bob)
    await ada.do(adas, "s-w")
    await write_backup(world.nodes[0], tmp_path / "copy.gz")
    await world.restore(tmp_path / "copy.gz")
    ada = await world.again(ada)
    await world.advance(seconds=60)
    assert [row["points"] for row in (await ada.ask("event", event=code))["standings"]] == [100, 0]
    await world.advance(seconds=60)
    await ada.pushed("game", event=code, round=2)


@on_sqlite
async def test_a_backup_moves_a_site_from_sqlite_to_postgresql(
    world, ada, bob, own_redis, postgres, tmp_path
):
    await world.event(ada, ada, bob, club=None)
    await ada.ask("club_create", name="Family")
    daily, unfinished = await world.daily(ada, 2), await ada.do(await ada.play(), "s-w")
    await world.advance()
    await write_backup(world.nodes[0], tmp_path / "site.gz")
    moved = World(own_redis(single).url, world.clock, database_url=postgres.new_database())
    await moved.add_node()
    await moved.restore(tmp_path / "site.gz", replace=False)
    rows = [
        {row for row in await databases.every_row(one.nodes[0]) if not row.startswith(("site", "players"))}
        for one in (world, moved)
    ]
    assert rows[0] == rows[1]
    again = await moved.again(ada)
    assert (await again.ask("daily", challenge="klondike-3"))["game"] == daily["game"]
    await again.do(unfinished, "s-w")
    await moved.close()


async def test_a_restore_into_too_small_a_redis_leaves_the_old_data(own_redis, tmp_path):
    group = own_redis(single)
    world, redis = World(group.url), group.servers[0].client
    node = await world.add_node()
    redis.mset({f"{{b0}}:par:{number}": bytes(20_000) for number in range(500)})
    await write_backup(node, tmp_path / "large.gz")
    redis.delete(*redis.keys("*:par:*"))
    ada = await world.player("Ada")
    game = await ada.do(await ada.play(), "s-w")
    redis.config_set("maxmemory", 8_000_000)
    with pytest.raises(CannotStart, match="the old data is as it was"):
        await world.restore(tmp_path / "large.gz")
    await (await world.again(ada, await world.add_node())).do(game, "s-w")
    await world.close()


async def test_a_restore_that_is_cut_short_leaves_no_copy_and_no_node_starts(
    world, ada, tmp_path, monkeypatch
):
    async def killed(*_):
        assert list(temporary.iterdir()) == []
        raise KeyError

    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    await write_backup(world.nodes[0], file := tmp_path / "copy.gz")
    with monkeypatch.context() as patched, pytest.raises(KeyError):  # noqa: PT012
        patched.setattr(snapshot, "write", killed)
        await world.restore(file)
    with pytest.raises(CannotStart, match="restore was cut short"):
        await world.add_node()
    restored = await asyncio.to_thread(
        run_samedeal, "restore", file, "--replace", "--redis-url", world.redis_url
    )
    assert restored.returncode == 0, restored.stderr
    await world.again(ada, await world.add_node())


async def test_a_restore_is_refused_while_a_node_serves_those_stores(servers, redis_server, tmp_path):
    flags = ("--redis-url", redis_server.url)
    server = await servers.start(*flags)
    assert run_samedeal("backup", tmp_path / "copy.gz", *flags).returncode == 0
    ada = await servers.player(server)
    refused = await asyncio.to_thread(run_samedeal, "restore", tmp_path / "copy.gz", "--replace", *flags)
    assert (refused.returncode, "Stop every node" in refused.stderr) == (1, True)
    await servers.player(server, token=ada.token)
