"""Backs the embedded stores up: one file for each day, which is written again as the data changes."""

import asyncio
import datetime
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import structlog
from filelock import FileLock, Timeout
from sqlalchemy import select

from samedeal.app import backup_file, old_copies
from samedeal.core.core import Core
from samedeal.core.players.store import PLAYERS
from samedeal.model.calendar import HOUR_MS
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.site import LAST_BACKUP, MARK, WRITTEN_AT

logger = structlog.get_logger()
_LEAST_REST_MS = 15_000
_REST_PER_WORK = 50
"""Backups take a fiftieth of one core at most."""
_TINY_BYTES, _SMALL_BYTES = 2_000_000, 20_000_000


@dataclass
class DailyBackups:
    core: Core
    _rest_ms: int = _LEAST_REST_MS
    _not_before: int = 0

    @property
    def _folder(self) -> Path:
        return self.core.settings.data_dir.expanduser()

    async def run(self) -> None:
        now = self.core.clock.now()
        if now < self._not_before:
            return
        if not self.core.settings.redis_url:
            file, taken_at = await self._todays()
            has_changed = int(await self.core.site.get(WRITTEN_AT) or 0) > taken_at
            if not taken_at or (has_changed and now >= taken_at + self._rest_ms):
                is_tiny = self._is_under(_TINY_BYTES)
                write, cpu_s = (
                    (self._write_here, time.thread_time) if is_tiny else (self._write, _childrens_cpu_s)
                )
                began_s = cpu_s()
                if not await self._back_up(file, write):
                    return
                self._rest_ms = max(_LEAST_REST_MS, int(1000 * _REST_PER_WORK * (cpu_s() - began_s)))
                if not taken_at:  # Until it is rewritten, Redis's file has the past commands too.
                    with suppress(Unavailable):
                        await self.core.redis.call("BGREWRITEAOF")
        await old_copies.prune(self.core)

    async def run_at_stop(self) -> None:
        """A small site is copied in a moment, so its backup is as new as its data."""
        with suppress(Unavailable, OSError):
            if not self.core.settings.redis_url and self._is_under(_SMALL_BYTES):
                await self._back_up((await self._todays())[0], self._write_here)

    def _is_under(self, size: int) -> bool:
        database = self.core.database.file
        return database is not None and database.stat().st_size < size

    async def _todays(self) -> tuple[Path, int]:
        """Returns the file, and when it was taken or 0.

        It leaves alone another site's, one from before a restore, and one that is newer than the database.
        """
        date = datetime.datetime.fromtimestamp(self.core.clock.now() / 1000, datetime.UTC)
        files = (self._folder / f"backups/daily-{date:%F}{f'_{n}' if n > 1 else ''}.gz" for n in count(1))
        latest = None
        while (file := next(files)).exists():
            latest = file
        if latest:
            with suppress(CannotStart):
                heading = backup_file.heading_of(latest)
                last_backup_at = int(await self.core.site.get(LAST_BACKUP) or 0)
                if heading.mark == await self.core.site.get(MARK) and heading.taken_at <= last_backup_at:
                    return latest, heading.taken_at
        return file, 0

    async def _back_up(self, file: Path, write: Callable[[Path], Awaitable[str | None]]) -> bool:
        """A site that has lost its last player still needs a backup, to replace those that have them."""
        core = self.core
        if not (
            await core.database.value(select(PLAYERS.c.id).limit(1)) or await old_copies.own_copies(core)
        ):
            return False
        try:
            file.parent.mkdir(mode=0o700, exist_ok=True)
            with FileLock(file.with_name("lock"), timeout=0, mode=0o600):
                problem = await write(file)
        except Timeout:  # Another worker is doing it.
            return False
        except OSError as error:
            problem = f"Cannot write to {file.parent}: {error.strerror}."
        if problem:
            self._not_before = core.clock.now() + HOUR_MS
            logger.error(
                "The backup failed. The old ones stay, and the next try is in an hour.", cause=problem
            )
        return not problem

    async def _write_here(self, file: Path) -> str | None:
        try:
            await backup_file.write(self.core, file)
        except CannotStart as error:
            return str(error)
        await self.core.site.note_backup(self.core.clock.now())
        return None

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


def _childrens_cpu_s() -> float:
    """Of the child processes that have ended. On a busy machine, their time on the clock is far longer."""
    times = os.times()
    return times.children_user + times.children_system
