"""The first screen: one player's day at a glance."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.home.service import Home

_TITLE = "{site}: daily solitaire and races"


def feature(home: Home) -> Feature:
    return Feature(
        handlers=[home],
        pages=[
            Page("home", "", _TITLE),
            Page("games", "/play", _TITLE),
            Page("friends", "/friends", _TITLE),
        ],
    )
