"""What races add up to: ratings, their ladders, and head-to-head records."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.ratings.ladders import Ladders


def feature(ladders: Ladders) -> Feature:
    return Feature(
        handlers=[ladders],
        pages=[Page("ladder", "/ladder/{challenge}", "The solitaire ladder")],
        on_player_changed=ladders.update,
    )
