"""Moves, in a game of any kind."""

from samedeal.core.feature import Feature
from samedeal.features.play.handlers import PlayHandlers


def feature(handlers: PlayHandlers) -> Feature:
    return Feature(handlers=[handlers])
