"""A player over time: streaks, the calendar, win rates, rivals and recent games."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Migration
from samedeal.core.pages import Page
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.profiles.handlers import ProfileHandlers
from samedeal.features.profiles.service import Profiles
from samedeal.features.profiles.tallies import Tallies

_TITLE = "A solitaire player"


class ProfilesFeature(Feature):
    def __init__(self, core: Core, *, dailies: Dailies, duels: DuelResults) -> None:
        self.tallies = Tallies(careers=core.careers, games=core.game_store, pace=core.pace, clock=core.clock)
        self.service = Profiles(
            dailies=dailies,
            duels=duels,
            players=core.players,
            careers=core.careers,
            visibility=core.visibility,
            clock=core.clock,
        )
        super().__init__(
            handlers=ProfileHandlers(profiles=self.service),
            pages=[Page("profile", "/me", _TITLE), Page("profile", "/player/{id}", _TITLE)],
            on_game_ended=self.tallies.count_game,
            on_player_exported=self.service.export,
            migrations=[Migration("careers", self.tallies.count_every_game, to_format=2)],
        )
