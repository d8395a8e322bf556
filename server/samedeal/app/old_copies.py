"""Deletes the copies that a server has made by itself, once they are old and there is a newer one."""

import asyncio
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import structlog
from sqlalchemy import select

from samedeal.app import backup_file
from samedeal.app.backup_file import Rows
from samedeal.core.core import Core
from samedeal.core.players.erasure import DELETIONS
from samedeal.model.calendar import DAY_MS
from samedeal.model.ids import hash_of
from samedeal.store.errors import CannotStart
from samedeal.store.site import LAST_BACKUP, MARK, SITE

logger = structlog.get_logger()
_DATE = r"\d{4}-\d\d-\d\d"
_AUTOMATIC = re.compile(rf"(daily-{_DATE}(_\d+)?|format-\d+-backup)\.gz(\.partial)?|damaged-{_DATE}-\w{{8}}")
_PLAYERS_LOOKED_AT = 500


class Copy(NamedTuple):
    path: Path
    taken_at: int


class _Origin(NamedTuple):
    taken_at: int | None = None
    mark: str | None = None
    players: tuple[str, ...] = ()
    """Formats 1 and 2 name no site, so their copies are known by their players."""


async def own_copies(core: Core) -> list[Copy]:
    """Oldest first. It leaves out another site's, and any that does not say whose it is."""
    folder, site = core.settings.data_dir.expanduser(), (await core.site.get(MARK) or "").partition(" ")[0]
    found = []
    paths = (*folder.glob("*"), *folder.glob("backups/*"))
    for path in (path for path in paths if _AUTOMATIC.fullmatch(path.name)):
        with suppress(FileNotFoundError):
            status = path.stat()
            origin = await asyncio.to_thread(_origin, path, status.st_mtime)
            is_debris = path.name.startswith("damaged-") or path.suffix == ".partial" or not status.st_size
            if (
                is_debris
                or (origin.mark or "").partition(" ")[0] == site
                or await _has_known(core, origin.players)
            ):
                changed_at = int(1000 * status.st_mtime)  # Copying a file can only make that later.
                found.append(Copy(path, min(changed_at, origin.taken_at or changed_at)))
    return sorted(found, key=lambda copy: copy.taken_at)


async def prune(core: Core) -> None:
    copies, oldest_kept = await own_copies(core), core.clock.now() - core.settings.keep_backup_days * DAY_MS
    if not (old := [copy for copy in copies if copy.taken_at < oldest_kept]):
        return
    if core.settings.redis_url:  # Its host takes the backups, and keeps them elsewhere.
        newest = Copy(Path("the host's last backup"), int(await core.site.get(LAST_BACKUP) or 0))
    else:
        newest = await asyncio.to_thread(lambda: next(_whole_dailies(copies), Copy(Path(), 0)))
    for path, _ in (copy for copy in old if copy.taken_at < newest.taken_at):
        with suppress(FileNotFoundError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
            logger.info("Deleted an old backup", file=str(path), replaced_by=str(newest.path))


def _whole_dailies(copies: list[Copy]) -> Iterator[Copy]:
    """Newest first."""
    for copy in reversed(copies):
        if copy.path.match("backups/daily-*.gz") and _is_whole(copy.path):
            yield copy


def _is_whole(path: Path) -> bool:
    with suppress(CannotStart):
        return bool(backup_file.check(path))
    return False


@lru_cache(maxsize=256)
def _origin(path: Path, _changed_at: float) -> _Origin:
    with suppress(CannotStart):
        heading, players = backup_file.heading_of(path), set[str]()
        for part in () if heading.mark else backup_file.read(path):
            if isinstance(part, Rows):
                if part.table == SITE.name:
                    return _Origin(heading.taken_at, dict(map(tuple, part.rows)).get(MARK))
            elif len(players) < _PLAYERS_LOOKED_AT:
                players.update(re.findall(r"^[^:]+:player:(\w+)", part.key.decode(errors="replace")))
        return _Origin(heading.taken_at, heading.mark, tuple(players))
    return _Origin()


async def _has_known(core: Core, players: tuple[str, ...]) -> bool:
    if not players:
        return False
    deleted = select(DELETIONS).where(DELETIONS.c.hash.in_(list(map(hash_of, players))))
    accounts = await core.players.accounts(players)
    return any(account.exists for account in accounts.values()) or bool(await core.database.row(deleted))
