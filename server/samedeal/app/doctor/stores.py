"""Whether the site's data is safe: durability, disk, the time zone and the last backup."""

import datetime
import shutil

from sqlalchemy import func, select

from samedeal.app.doctor.findings import Finding, note, ok, problem
from samedeal.core.core import Core
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.store.errors import Unavailable
from samedeal.store.site import LAST_BACKUP

_LEAST_FREE_BYTES = 1_000_000_000


async def examine(core: Core) -> list[Finding]:
    return [await _redis(core), await _database(core), _disk(core), _time_zone(core), await _backup(core)]


async def _redis(core: Core) -> Finding:
    if not all(info.get("aof_enabled", True) for info in await core.redis.info()):
        return problem(
            "durability", "A restart of Redis loses the open games.", "Set `appendonly yes` in Redis."
        )
    try:
        _, syncing = await core.redis.call("CONFIG", "GET", "appendfsync")
    except (Unavailable, ValueError):
        return note(
            "durability", "Redis does not say how often it syncs.", "Ask its host for `appendfsync always`."
        )
    if syncing != b"always":
        level = note if syncing == b"everysec" else problem
        return level(
            "durability", "A power cut loses Redis's last moves.", "Set `appendfsync always` in Redis."
        )
    return ok("durability", "Redis syncs every move to disk.")


async def _database(core: Core) -> Finding:
    for setting in () if core.database.file else ("fsync", "synchronous_commit"):
        if await core.database.value(select(func.current_setting(setting))) == "off":
            return problem("durability", "A power cut loses results.", f"Set `{setting} = on` in PostgreSQL.")
    return ok("durability", "The database syncs every result to disk.")


def _disk(core: Core) -> Finding:
    if not core.database.file:
        return note("disk", "PostgreSQL's disk cannot be seen from here.", "Watch it on its own machine.")
    folder = core.database.file.parent
    free = shutil.disk_usage(folder).free
    said = f"{folder} has {free / 1e9:.1f} GB free."
    if free < max(_LEAST_FREE_BYTES, 2 * core.database.file.stat().st_size):
        return problem("disk", said, "Free some space, or lower SAMEDEAL_KEEP_BACKUP_DAYS.")
    return ok("disk", said)


def _time_zone(core: Core) -> Finding:
    calendar = core.clock.calendar
    here = datetime.datetime.fromtimestamp(
        calendar.end_of(core.clock.today()) / 1000, datetime.UTC
    ).astimezone()
    said = f"New dailies begin at midnight in {calendar.zone}, which is {here:%H:%M} on this machine."
    if calendar.zone == "UTC":
        return note(
            "time zone",
            said,
            "If your players live elsewhere, set SAMEDEAL_TIME_ZONE, such as Europe/Berlin.",
        )
    return ok("time zone", said)


async def _backup(core: Core) -> Finding:
    is_automatic, taken_at = not core.settings.redis_url, await core.site.get(LAST_BACKUP)
    remedy = (
        "A running server takes one each day, once it has a player. Its log says if that fails."
        if is_automatic
        else "Run `samedeal backup FILE` each day."
    )
    if taken_at is None:
        return (note if is_automatic else problem)("backup", "None has been taken.", remedy)
    age_ms = core.clock.now() - int(taken_at)
    said = f"The last is {age_ms // HOUR_MS} hours old."
    return problem("backup", said, remedy) if age_ms > 2 * DAY_MS else ok("backup", said)
