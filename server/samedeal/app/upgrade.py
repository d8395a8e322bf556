"""Brings an earlier version's database up to this one, and first keeps a copy that leads back."""

import structlog

from samedeal.app import backup_file
from samedeal.core.core import Core
from samedeal.store import schema
from samedeal.store.errors import CannotStart

logger = structlog.get_logger()


async def upgrade_tables(core: Core) -> None:
    """Call it with the database held exclusively."""
    revision = await schema.revision_of(core.database)
    if revision == schema.REVISION:
        return
    if revision and not await core.site.is_new():
        await core.site.check_pair()
        if await core.uptime.is_another_serving():
            raise CannotStart("An earlier version is still serving this site. Stop every node of it first.")
        await keep_a_copy(core, schema.format_of(revision))
    await schema.upgrade(core.database)


async def keep_a_copy(core: Core, old_format: int) -> None:
    folder = core.settings.data_dir.expanduser()
    copy = folder / f"format-{old_format}-backup.gz"
    logger.info("Keeping a copy of the data before it is converted", file=str(copy))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CannotStart(
            f"Cannot keep a copy of the data in {folder}: {error.strerror}. Pass another --data-dir."
        ) from None
    await backup_file.write(core, copy)
