"""A player over time: streaks, the calendar, win rates, rivals and recent games."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.profiles.service import Profiles

_TITLE = "A solitaire player"


def feature(profiles: Profiles) -> Feature:
    return Feature(
        handlers=[profiles],
        pages=[
            Page("profile", "/me", _TITLE),
            Page("profile", "/player/{id}", _TITLE),
            Page("myGames", "/me/games", _TITLE),
        ],
        on_player_exported=profiles.export,
    )
