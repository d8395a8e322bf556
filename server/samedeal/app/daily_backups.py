"""Backs the embedded stores up each day, and deletes every automatic copy once it is old."""

import asyncio
import datetime
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import structlog
from filelock import FileLock, Timeout
from sqlalchemy import select

from samedeal.core.core import Core
from samedeal.core.players.store import PLAYERS
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.store.errors import Unavailable

logger = structlog.get_logger()
_AUTOMATIC_COPIES = ("backups/daily-*", "format-*-backup.gz*", "damaged-*.aof")


@dataclass
class DailyBackups:
    core: Core
    _not_before: int = 0

    @property
    def _folder(self) -> Path:
        return self.core.settings.data_dir.expanduser()

    async def run(self) -> None:
        """The backup comes first, so that a site which was off for weeks is never without one."""
        try:
            if not self.core.settings.redis_url:
                await self._back_up()
        finally:
            self._prune()

    async def _back_up(self) -> None:
        core, now = self.core, self.core.clock.now()
        file = (
            self._folder / f"backups/daily-{datetime.datetime.fromtimestamp(now / 1000, datetime.UTC):%F}.gz"
        )
        if (
            file.exists()
            or now < self._not_before
            or not await core.database.value(select(PLAYERS.c.id).limit(1))
        ):
            return
        file.parent.mkdir(mode=0o700, exist_ok=True)
        # Of several workers, the first to get the lock does it.
        with suppress(Timeout), FileLock(file.with_name("lock"), timeout=0, mode=0o600):
            self._not_before = now + HOUR_MS
            if problem := await self._write(file):
                logger.error("The daily backup failed, and will be tried again in an hour.", cause=problem)
                return
            self._not_before = 0
            with suppress(Unavailable):  # Until it is rewritten, Redis's file has the past commands too.
                await core.redis.call("BGREWRITEAOF")

    async def _write(self, file: Path) -> str | None:
        """In a process of its own, so that no move waits. Returns what went wrong."""
        where = {"SAMEDEAL_DATA_DIR": str(self._folder), "SAMEDEAL_DATABASE_URL": self.core.settings.database}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "samedeal", "backup", str(file)),
            env=os.environ | where,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            _, said = await process.communicate()
        except asyncio.CancelledError:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            raise
        return (said.decode(errors="replace").strip() or "it was killed") if process.returncode else None

    def _prune(self) -> None:
        oldest_ms = self.core.clock.now() - self.core.settings.keep_backup_days * DAY_MS
        for file in (file for pattern in _AUTOMATIC_COPIES for file in self._folder.glob(pattern)):
            with suppress(FileNotFoundError):
                if 1000 * file.stat().st_mtime < oldest_ms:
                    file.unlink()
