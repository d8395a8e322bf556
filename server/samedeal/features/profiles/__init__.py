"""A player over time: streaks, the calendar, win rates, rivals and recent games."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.profiles.handlers import ProfileHandlers
from samedeal.features.profiles.service import Profiles

_TITLE = "A solitaire player"


class ProfilesFeature(Feature):
    def __init__(self, core: Core, *, dailies: Dailies, duels: DuelResults) -> None:
        self.service = Profiles(
            dailies=dailies,
            duels=duels,
            past=core.past_games,
            players=core.players,
            careers=core.careers,
            visibility=core.visibility,
            clock=core.clock,
        )
        super().__init__(
            handlers=ProfileHandlers(profiles=self.service),
            pages=[Page("profile", "/me", _TITLE), Page("profile", "/player/{id}", _TITLE)],
            on_player_exported=self.service.export,
        )
