"""Moves, in a game of any kind."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.features.play.handlers import PlayHandlers


class PlayFeature(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(
            handlers=PlayHandlers(
                games=core.games,
                feeds=core.game_feeds,
                hooks=core.hooks,
                most_refund_ms=core.settings.most_refund_ms,
            )
        )
