"""`samedeal backup` and `restore`."""

import pickle
import tempfile
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from itertools import islice, takewhile
from pathlib import Path

from sqlalchemy import select

from samedeal.app import backup_file, conversion, damage
from samedeal.app.backup_file import Rows
from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.core.core import Core
from samedeal.core.players.erasure import DELETIONS
from samedeal.core.players.store import PLAYERS
from samedeal.settings import Settings
from samedeal.store import checks, schema, snapshot
from samedeal.store.buckets import EVERY_BUCKET, FORMAT_KEY
from samedeal.store.database import Database
from samedeal.store.embedded import embedded_redis
from samedeal.store.errors import CannotStart, DatabaseUnavailable, RedisDidNotStart, Unavailable
from samedeal.store.site import CONVERTING_FROM, MARK_KEY, RESTORING, Site
from samedeal.store.snapshot import Piece

_PIECES_PER_WRITE = 200


def back_up(settings: Settings, file: Path) -> int:
    check_has_data(settings)
    return with_node(settings, lambda node: write_backup(node, file))


def restore(settings: Settings, file: Path, replace: bool) -> int:
    """Nothing is touched until no node is found serving, and the file has been read to its end."""

    def before_moving(problem: str) -> None:
        if not replace:
            raise CannotStart(f"{problem}. Pass --replace to move that aside and restore.")
        backup_file.check(file)

    async def work(node: Node) -> int:
        core = node.core
        await checks.check_at_start(core.redis, in_any_format=replace)
        await node.clock.synchronise()
        if await core.uptime.is_another_serving() or await _is_served_elsewhere(core):
            raise CannotStart("A server is using these stores. Stop every node, and run the restore again.")
        deletions = damage.clear_database(core.database.file, before_moving)
        return await restore_backup(node, file, replace, deletions)

    with ExitStack() as stack:
        if not settings.redis_url:
            try:  # It holds the folder, as a server does.
                stack.enter_context(embedded_redis(settings.data_dir, settings.max_memory))
            except RedisDidNotStart:
                damage.clear_redis(settings.data_dir.expanduser(), before_moving)
                stack.enter_context(embedded_redis(settings.data_dir, settings.max_memory))
        return with_node(settings, work)


async def _is_served_elsewhere(core: Core) -> bool:
    """It has connections of its own, since the file may be moved aside afterwards."""
    file = core.database.file
    if not core.settings.database_url or (file and not file.exists()):
        return False  # Without a URL, the folder's lock has answered this.
    database = Database(core.settings.database)
    try:
        return bool(await schema.revision_of(database)) and await Site(database, core.redis).call_the_roll()
    except (CannotStart, DatabaseUnavailable):
        return False
    finally:
        await database.close()


async def write_backup(node: Node, file: Path) -> int:
    core = node.core
    await checks.check_at_start(core.redis)
    await node.clock.synchronise()
    is_unconverted = await core.site.is_unconverted()
    if is_unconverted or "" < await schema.revision_of(core.database) < schema.REVISION:
        return await backup_file.write(core, file)  # Opening them would upgrade them.
    await node.open()
    count = await backup_file.write(core, file)
    await core.site.note_backup(node.clock.now())
    return count


async def restore_backup(
    node: Node, file: Path, replace: bool = False, deletions: Collection[str] = ()
) -> int:
    """If it fails, both stores are as before. If it is killed, no node starts until it is run again."""
    core, count = node.core, backup_file.check(file)
    async with core.database.exclusively():
        await schema.check_is_ours(core.database)
        has_tables = await schema.revision_of(core.database)
        if not replace and (
            (has_tables and await core.database.value(select(PLAYERS.c.id).limit(1)))
            or await snapshot.has_keys(core.redis, f"{EVERY_BUCKET}:player:*")
        ):
            raise CannotStart("These stores already have players. Pass --replace to erase them and restore.")
        await _replace_or_put_back(core, file, deletions)
        await core.clock.read_calendar()
        if await core.site.get(CONVERTING_FROM):
            await conversion.convert(node.services)
        else:
            await core.hooks.run(lambda feature: feature.on_restored)
        await core.erasure.repeat_deletions()
        await core.site.pair(core.clock.now(), is_restored=True)
    return count


async def _replace_or_put_back(core: Core, file: Path, deletions: Collection[str]) -> None:
    redis, is_committing, count = core.redis, False, 0
    marks = {key: await redis.call("GET", key) for key in (FORMAT_KEY, MARK_KEY)}
    with tempfile.TemporaryFile() as before:  # It has no name, so even a kill leaves nothing behind.
        try:
            async for piece in snapshot.pieces(redis):
                pickle.dump(piece, before)
                count += 1
            before.seek(0)
        except OSError as error:
            folder = tempfile.gettempdir()
            raise CannotStart(f"Cannot write to {folder}: {error.strerror}. Nothing was changed.") from None
        await redis.call("SET", MARK_KEY, RESTORING)
        try:
            async with core.database.transaction(is_long=True):
                await _replace(core, file, deletions)
                is_committing = True
        except Unavailable as error:
            unfinished = CannotStart(f"The restore failed: {error.cause} Run it again with --replace.")
            if is_committing:  # Nobody can say which data the database has now.
                raise unfinished from None
            try:
                await _load(core, (pickle.load(before) for _ in range(count)))
                for key, value in marks.items():
                    await redis.call(*(("SET", key, value) if value else ("DEL", key)))
            except Unavailable:
                raise unfinished from None
            raise CannotStart(f"The restore failed, and the old data is as it was: {error.cause}") from None


async def _replace(core: Core, file: Path, deletions: Collection[str]) -> None:
    """The rows go into the tables that they came from, and are then upgraded as a site's are."""
    database, heading = core.database, backup_file.heading_of(file)
    await core.redis.call("SET", FORMAT_KEY, checks.FORMAT)
    deleted = set(deletions)
    if await schema.has_table(database, DELETIONS):
        deleted.update(await database.values(select(DELETIONS.c.hash)))
    tables = await schema.begin_again(database, heading.schema or schema.REVISION)
    await _load(core, takewhile(lambda part: isinstance(part, Piece), backup_file.read(file)))
    await core.uptime.copy_to_every_bucket()
    for part in backup_file.read(file):
        if isinstance(part, Rows):
            await database.execute_each(tables[part.table].insert(), part.values_for(tables[part.table]))
    await schema.upgrade(database)
    await database.execute_each(database.insert_new(DELETIONS), [{"hash": one} for one in deleted])
    if heading.format < checks.FIRST_WITH_DATABASE:
        await core.site.set(CONVERTING_FROM, heading.format)


async def _load(core: Core, parts: Iterable[Piece | Rows]) -> None:
    await snapshot.erase(core.redis)
    pieces = (part for part in parts if isinstance(part, Piece))
    while batch := list(islice(pieces, _PIECES_PER_WRITE)):
        await snapshot.write(core.redis, batch)
