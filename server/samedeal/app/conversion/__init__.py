"""Moves a site of format 1 or 2, which had everything in Redis, into the database.

Each step deletes the keys that it has moved, and finds what earlier steps moved in the database. So a
conversion that is killed goes on where it was, and it holds only one batch in memory.
"""

import time

import structlog

from samedeal.app.conversion import clubs, events, games, moderation, players
from samedeal.app.conversion.source import Source
from samedeal.app.upgrade import keep_a_copy
from samedeal.core.core import Core
from samedeal.core.wiring import Services
from samedeal.store import checks
from samedeal.store.site import CONVERTING_FROM, Site

logger = structlog.get_logger()

_STEP = "conversion step"
_STEPS = (
    *(games.seeds, players.accounts, games.ended_games, games.archives, players.histories, games.reviews),
    *(moderation.rulings, games.races, games.duels, clubs.clubs, events.events, clubs.posts, players.totals),
    players.leftovers,
)


async def open_or_convert(services: Services) -> None:
    """Call it with the database held exclusively."""
    core, site = services[Core], services[Site]
    if await site.is_unconverted() and await site.is_new():
        old_format = await checks.stored_format(core.redis)
        await keep_a_copy(core, old_format)
        await site.set(CONVERTING_FROM, old_format)
    await site.pair(core.clock.now())
    if await site.get(CONVERTING_FROM):
        await convert(services)


async def convert(services: Services) -> None:
    core, site, began = services[Core], services[Site], time.monotonic()
    source = Source(core, services, int(await site.get(CONVERTING_FROM) or 0))
    for number in range(int(await site.get(_STEP) or 0), len(_STEPS)):
        source.step = f"{number + 1} of {len(_STEPS)}, {_STEPS[number].__name__.replace('_', ' ')}"
        source.show_progress(0)
        await _STEPS[number](source)
        await site.set(_STEP, number + 1)
    await core.hooks.run(lambda feature: feature.on_restored)
    await site.forget(CONVERTING_FROM, _STEP)
    logger.info("The data is converted", seconds=round(time.monotonic() - began))
