"""The first screen: one player's day at a glance."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.home.handlers import HomeHandlers
from samedeal.features.home.service import Home
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.matches.service import Matches
from samedeal.features.matches.views import MatchViews
from samedeal.features.practice.service import Practice
from samedeal.features.races.seats import Seats
from samedeal.features.races.views import RaceViews
from samedeal.features.seasons.service import Seasons

_TITLE = "{site}: daily solitaire and races"


class HomeFeature(Feature):
    def __init__(
        self,
        core: Core,
        *,
        practice: Practice,
        dailies: Dailies,
        boards: BoardStore,
        seats: Seats,
        race_views: RaceViews,
        seasons: Seasons,
        credentials: CredentialStore,
        duels: DuelResults,
        matches: Matches,
        match_views: MatchViews,
    ) -> None:
        self.service = Home(
            practice=practice,
            dailies=dailies,
            boards=boards,
            seats=seats,
            race_views=race_views,
            seasons=seasons,
            credentials=credentials,
            duels=duels,
            matches=matches,
            match_views=match_views,
            visibility=core.visibility,
            games=core.games,
            players=core.players,
            careers=core.careers,
            clock=core.clock,
        )
        super().__init__(
            handlers=HomeHandlers(home=self.service),
            pages=[
                Page("home", "", _TITLE),
                Page("games", "/play", _TITLE),
                Page("friends", "/friends", _TITLE),
            ],
        )
