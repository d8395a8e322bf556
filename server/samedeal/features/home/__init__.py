"""The first screen: one player's day at a glance."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.clubs.service import Clubs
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
        clubs: Clubs,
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
            clubs=clubs,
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
            pages=[Page("home", "", "{site}: daily solitaire and races")],
        )
