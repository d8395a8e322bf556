"""The one list of features. Each may use those above it, and their steps run in this order."""

from collections.abc import Iterator

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.features.accounts import AccountsFeature
from samedeal.features.chat import ChatFeature
from samedeal.features.clubs import ClubsFeature
from samedeal.features.coaching import CoachingFeature
from samedeal.features.dailies import DailiesFeature
from samedeal.features.deals import DealsFeature
from samedeal.features.events import EventsFeature
from samedeal.features.ghosts import GhostsFeature
from samedeal.features.home import HomeFeature
from samedeal.features.leaderboards import LeaderboardsFeature
from samedeal.features.matches import MatchesFeature
from samedeal.features.matchmaking import MatchmakingFeature
from samedeal.features.moderation import ModerationFeature
from samedeal.features.play import PlayFeature
from samedeal.features.practice import PracticeFeature
from samedeal.features.profiles import ProfilesFeature
from samedeal.features.races import RacesFeature
from samedeal.features.ratings import RatingsFeature
from samedeal.features.seasons import SeasonsFeature
from samedeal.features.spectating import SpectatingFeature


class Features:
    def __init__(self, core: Core) -> None:
        self.accounts = AccountsFeature(core)
        self.play = PlayFeature(core)
        self.deals = deals = DealsFeature(core)
        self.practice = practice = PracticeFeature(core, choices=deals.choices)
        self.coaching = coaching = CoachingFeature(core)
        self.dailies = dailies = DailiesFeature(core, supply=deals.supply, practice=practice.service)
        self.ratings = ratings = RatingsFeature(core)
        self.races = races = RacesFeature(
            core,
            choices=deals.choices,
            dailies=dailies.service,
            ratings=ratings.service,
            hints=coaching.hints,
            reviews=coaching.reviews,
        )
        self.matchmaking = MatchmakingFeature(core, race_handlers=races.race_handlers, supply=deals.supply)
        self.clubs = clubs = ClubsFeature(core, seats=races.seats)
        self.leaderboards = boards = LeaderboardsFeature(core, supply=deals.supply, clubs=clubs.service)
        self.seasons = seasons = SeasonsFeature(core, clubs=clubs.service)
        self.moderation = moderation = ModerationFeature(
            core, ratings=ratings.service, races=races.lifecycle, dailies=dailies.service, boards=boards.store
        )
        self.matches = matches = MatchesFeature(
            core, supply=deals.supply, ratings=ratings.service, verdicts=moderation.verdicts
        )
        self.ghosts = ghosts = GhostsFeature(
            core,
            practice=practice.service,
            dailies=dailies.service,
            boards=boards.store,
            clubs=clubs.service,
            races=races.store,
        )
        self.profiles = ProfilesFeature(core, dailies=dailies.service, duels=ghosts.results)
        self.spectating = SpectatingFeature(core, races=races.store)
        self.events = events = EventsFeature(core, supply=deals.supply, clubs=clubs.service)
        self.chat = ChatFeature(
            core,
            clubs=clubs.service,
            handover=clubs.handover,
            events=events,
            boards=boards.store,
            seasons=seasons.service,
            verdicts=moderation.verdicts,
        )
        self.home = HomeFeature(
            core,
            practice=practice.service,
            dailies=dailies.service,
            boards=boards.store,
            seats=races.seats,
            race_views=races.views,
            seasons=seasons.service,
            credentials=self.accounts.credentials,
            duels=ghosts.results,
            matches=matches.service,
            match_views=matches.views,
        )

    def __iter__(self) -> Iterator[Feature]:
        return iter(vars(self).values())
