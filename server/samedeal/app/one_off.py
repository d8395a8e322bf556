"""Runs one command against the store, with a node that serves nobody."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import TypeVar

from samedeal.app.node import Node
from samedeal.settings import Settings
from samedeal.store import checks
from samedeal.store.embedded import embedded_redis, running_url
from samedeal.store.errors import CannotStart, Unavailable

Outcome = TypeVar("Outcome")


def check_has_data(settings: Settings) -> None:
    if not settings.redis_url and not (settings.data_dir.expanduser() / "appendonlydir").exists():
        raise CannotStart(f"There is no data in {settings.data_dir}. Pass --data-dir or --redis-url.")


def with_node(settings: Settings, work: Callable[[Node], Awaitable[Outcome]]) -> Outcome:
    async def run(url: str) -> Outcome:
        node = Node(settings, url)
        try:
            await checks.check_at_start(node.core.database)
            await node.clock.synchronise()
            return await work(node)
        except Unavailable as error:
            raise CannotStart(f"Redis stopped answering: {error.cause}") from None
        finally:
            await node.core.close()

    with ExitStack() as stack:
        url = settings.redis_url or running_url(settings.data_dir)
        return asyncio.run(
            run(url or stack.enter_context(embedded_redis(settings.data_dir, settings.max_memory)))
        )
