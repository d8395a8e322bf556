"""`samedeal backup` and `restore`."""

import shutil
import tempfile
from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import Path

from sqlalchemy import select

from samedeal.app import backup_file, conversion
from samedeal.app.backup_file import Rows
from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.core.core import Core
from samedeal.core.players.erasure import DELETIONS
from samedeal.core.players.store import PLAYERS
from samedeal.settings import Settings
from samedeal.store import checks, schema, snapshot
from samedeal.store.buckets import EVERY_BUCKET, FORMAT_KEY
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.site import CONVERTING_FROM, LAST_BACKUP, MARK_KEY, RESTORING
from samedeal.store.snapshot import Piece
from samedeal.store.tables import METADATA

_PIECES_PER_WRITE = 200


def back_up(settings: Settings, file: Path) -> int:
    check_has_data(settings)
    return with_node(settings, lambda node: write_backup(node, file))


def restore(settings: Settings, file: Path, replace: bool) -> int:
    return with_node(settings, lambda node: restore_backup(node, file, replace))


async def write_backup(node: Node, file: Path) -> int:
    """An earlier version's data is copied as it is, so that version can still restore it."""
    await checks.check_at_start(node.core.redis)
    is_unconverted = await node.core.site.is_unconverted()
    await (node.clock.synchronise() if is_unconverted else node.open())
    count = await backup_file.write(node.core, file, with_rows=not is_unconverted)
    if not is_unconverted:
        await node.core.site.set(LAST_BACKUP, node.clock.now())
    return count


async def restore_backup(node: Node, file: Path, replace: bool = False) -> int:
    """If it fails, both stores are as before. If it is killed, no node starts until it is run again."""
    core = node.core
    # The file is read to its end before anything is touched.
    count = sum(len(part.rows) if isinstance(part, Rows) else 1 for part in backup_file.read(file))
    await checks.check_at_start(core.redis)
    await node.clock.synchronise()
    async with core.database.exclusively():
        await schema.upgrade(core.database)
        has_players = await core.database.value(select(PLAYERS.c.id).limit(1))
        if not replace and (has_players or await snapshot.has_keys(core.redis, f"{EVERY_BUCKET}:player:*")):
            raise CannotStart("These stores already have players. Pass --replace to erase them and restore.")
        await _replace_or_put_back(core, file)
        await core.clock.read_calendar()
        if await core.site.get(CONVERTING_FROM):
            await conversion.convert(core, node.features)
        else:
            await core.hooks.run(lambda feature: feature.on_restored)
        await core.erasure.repeat_deletions()
        await core.site.pair(is_restored=True)
    return count


async def _replace_or_put_back(core: Core, file: Path) -> None:
    redis, database = core.redis, core.database
    marks = {key: await redis.call("GET", key) for key in (FORMAT_KEY, MARK_KEY)}
    folder, is_committing = Path(tempfile.mkdtemp(prefix="samedeal-")), False
    await backup_file.write(core, before := folder / "redis-before-restore.gz", with_rows=False)
    await redis.call("SET", MARK_KEY, RESTORING)
    try:
        async with database.transaction(is_long=True):
            await _replace(core, file)
            is_committing = True
    except Unavailable as error:
        failed = f"The restore failed: {error.cause}"
        unfinished = CannotStart(f"{failed} Run it again with --replace. What Redis held is in {before}.")
        if is_committing:  # Nobody can say which data the database has now.
            raise unfinished from None
        try:
            await _load(core, backup_file.read(before))
            for key, value in marks.items():
                await redis.call(*(("SET", key, value) if value else ("DEL", key)))
        except Unavailable:
            raise unfinished from None
        shutil.rmtree(folder)
        raise CannotStart(f"The restore failed, and the old data is as it was: {error.cause}") from None
    shutil.rmtree(folder)


async def _replace(core: Core, file: Path) -> None:
    await core.redis.call("SET", FORMAT_KEY, checks.FORMAT)
    for table in reversed(METADATA.sorted_tables):
        if table is not DELETIONS:
            await core.database.execute(table.delete())
    await _load(core, takewhile(lambda part: isinstance(part, Piece), backup_file.read(file)))
    await core.uptime.copy_to_every_bucket()
    for part in backup_file.read(file):
        if isinstance(part, Rows):
            insert = core.database.insert_new(DELETIONS) if part.table is DELETIONS else part.table.insert()
            await core.database.execute_each(insert, part.rows)
    if (old_format := backup_file.format_of(file)) < checks.FORMAT:
        await core.site.set(CONVERTING_FROM, old_format)


async def _load(core: Core, parts: Iterable[Piece | Rows]) -> None:
    await snapshot.erase(core.redis)
    pieces = (part for part in parts if isinstance(part, Piece))
    while batch := list(islice(pieces, _PIECES_PER_WRITE)):
        await snapshot.write(core.redis, batch)
