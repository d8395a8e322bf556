"""Runs one command against the stores, with a node that serves nobody."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import TypeVar

from samedeal.app.node import Node, naming_the_store
from samedeal.settings import Settings
from samedeal.store.embedded import embedded_redis, running_url
from samedeal.store.errors import CannotStart

Outcome = TypeVar("Outcome")


def check_has_data(settings: Settings) -> None:
    folder = settings.data_dir.expanduser()
    if not settings.database_url and not any(
        (folder / name).exists() for name in ("appendonlydir", "samedeal.db")
    ):
        raise CannotStart(f"There is no data in {settings.data_dir}. Pass --data-dir or --database-url.")


def with_node(settings: Settings, work: Callable[[Node], Awaitable[Outcome]]) -> Outcome:
    async def run(url: str) -> Outcome:
        node = Node(settings, url)
        try:
            with naming_the_store(node.core):
                return await work(node)
        finally:
            await node.core.close()

    with ExitStack() as stack:
        url = settings.redis_url or running_url(settings.data_dir)
        return asyncio.run(
            run(url or stack.enter_context(embedded_redis(settings.data_dir, settings.max_memory)))
        )
