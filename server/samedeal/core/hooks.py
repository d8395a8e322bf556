"""Runs the steps that features have registered."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from typing import Any, TypeVar

from samedeal.core.feature import Feature
from samedeal.core.wiring import Service

Step = TypeVar("Step")


class Hooks(Service):
    features: list[Feature] = field(default_factory=list)

    def all(self, pick: Callable[[Feature], Step | None]) -> list[Step]:
        return [step for feature in self.features if (step := pick(feature))]

    async def run(
        self, pick: Callable[[Feature], Callable[..., Awaitable[None]] | None], *arguments: Any
    ) -> None:
        """One after another. A failure stops the rest, and is the caller's to retry."""
        for step in self.all(pick):
            await step(*arguments)
