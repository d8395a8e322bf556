import asyncio
import os
import time

from tests.support.client import Client, eventually
from tests.support.process import run_samedeal


async def stop(server):
    server.terminate()
    await asyncio.to_thread(server.wait, 30)


async def test_a_site_backs_itself_up_prunes_old_copies_and_a_restore_keeps_deletions(servers, tmp_path):
    data = tmp_path / "data"
    server = await servers.start()
    ada, bob = await servers.player(server, name="Ada"), await servers.player(server, name="Bob")
    await stop(server)

    (data / "backups").mkdir(exist_ok=True)
    ages = {"backups/daily-2020-01-01.gz": 15, "format-2-backup.gz": 15, "backups/daily-2020-01-03.gz": 13}
    for name, days in (ages | {"backups/mine.gz": 400}).items():
        (data / name).touch()
        os.utime(data / name, (time.time() - days * 86_400,) * 2)
    for early in (data / "backups").glob("daily-*"):
        if early.stat().st_size:  # It may have been taken before Bob came.
            early.unlink()

    server = await servers.start()
    await eventually(lambda: not (data / "format-2-backup.gz").exists(), 60)
    kept, taken, own = sorted((data / "backups").glob("*.gz"))
    assert (kept.name, own.name, taken.stat().st_mode & 0o077) == ("daily-2020-01-03.gz", "mine.gz", 0)
    await (await servers.player(server, token=bob.token)).ask("delete_account", player=bob.id)
    await stop(server)

    restored = await asyncio.to_thread(run_samedeal, "restore", taken, "--replace", "--data-dir", data)
    assert restored.returncode == 0, restored.stderr
    server = await servers.start()
    assert (await servers.player(server, token=ada.token)).name == "Ada"
    servers.clients.append(await Client.open(server.ws_url))
    assert await servers.clients[-1].refused("hello", protocol=1, token=bob.token) == "unknown_token"
