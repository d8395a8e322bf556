"""Games that nobody ranks, and the lessons and rules that teach them."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.core.players.lists import PlayerList
from samedeal.features.deals.choices import DealChoices
from samedeal.features.practice.handlers import PracticeHandlers
from samedeal.features.practice.service import Practice

_HOW_TO_PLAY = ("How to play", "The rules, some tips and a one-minute lesson.")


class PracticeFeature(Feature):
    def __init__(self, core: Core, *, choices: DealChoices) -> None:
        open_games = PlayerList(core.redis, "games", core.retention.open_ms)
        self.service = practice = Practice(
            open_games=open_games,
            choices=choices,
            games=core.games,
            capacity=core.capacity,
            clock=core.clock,
            settings=core.settings,
        )
        super().__init__(
            handlers=PracticeHandlers(practice=practice, feeds=core.game_feeds),
            pages=[
                Page("practice", "/play/{game}", "Try this solitaire deal"),
                Page("lesson", "/learn/{game}", *_HOW_TO_PLAY),
                Page("rules", "/rules/{game}", *_HOW_TO_PLAY),
                Page("mat", "/mat", "A mat for Calculation", "Print it, and play with real cards."),
            ],
            on_game_closed=practice.unlist,
            after_player_erased=open_games.erase,
        )
