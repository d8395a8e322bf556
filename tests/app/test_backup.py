import asyncio
import gzip

import pytest

from samedeal.app.backup import restore_backup, write_backup
from samedeal.app.node import Node
from samedeal.model import log
from samedeal.settings import Settings
from samedeal.store import snapshot
from samedeal.store.errors import CannotStart
from tests.support.process import run_samedeal
from tools.crowd import Crowd


async def test_a_backup_taken_while_games_go_on_restores_to_another_folder(servers, redis_server, tmp_path):
    server = await servers.start("--redis-url", redis_server.url, "--no-rate-limits")
    file = tmp_path / "copy.gz"
    async with Crowd(redis_server.url, [server.ws_url]) as crowd:
        before = {game: list(events) for game, events in crowd.acknowledged.items()}
        backed_up = await asyncio.to_thread(run_samedeal, "backup", file, "--redis-url", redis_server.url)
        assert (backed_up.returncode, file.stat().st_mode & 0o777) == (0, 0o600)

    assert run_samedeal("restore", file, "--data-dir", tmp_path / "data").returncode == 0
    await servers.start()
    assert "--replace" in run_samedeal("restore", file, "--data-dir", tmp_path / "data").stderr
    assert run_samedeal("backup", tmp_path / "again.gz", "--data-dir", tmp_path / "data").returncode == 0
    core = Node(Settings(), f"unix://{tmp_path}/data/redis.sock").core
    for game_id, events in before.items():
        restored = [event for event, _ in log.entries((await core.game_store.get(game_id)).log)]
        assert restored[: len(events)] == events
        assert crowd.acknowledged[game_id][: len(restored)] == restored
    await core.close()


async def test_what_happens_in_the_middle_of_a_backup_is_squared_on_restore(
    world, ada, bob, tmp_path, monkeypatch
):
    await bob.do(await bob.ask("daily", challenge="calculation"), "resign")
    game = await ada.ask("daily", challenge="calculation")
    code, adas, _ = await world.race(ada, bob)
    pieces = snapshot.pieces

    async def interrupted(database):
        steps = {b":board": (game, "resign"), b":seed": (adas, "s-w resign")}
        async for piece in pieces(database):
            yield piece
            if step := steps.pop(piece.key[piece.key.rindex(b":") :], None):
                await ada.do(*step)

    monkeypatch.setattr(snapshot, "pieces", interrupted)
    await write_backup(world.nodes[0], tmp_path / "copy")
    await restore_backup(world.nodes[0], tmp_path / "copy", replace=True)
    await world.advance(seconds=1)
    assert sorted(await ada.board("calculation")) == [(1, "Ada", 4), (1, "Bob", 4)]
    assert (await ada.ask("resume", game=adas["game"]))["seq"] == 0
    assert (await ada.ask("race_join", race=code))["players"][0]["status"] == "playing"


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
    await restore_backup(world.nodes[0], tmp_path / "copy.gz", replace=True)
    await world.advance(seconds=60)
    assert [row["points"] for row in (await ada.ask("event", event=code))["standings"]] == [100, 0]
    await world.advance(seconds=60)
    await ada.pushed("game", event=code, round=2)
