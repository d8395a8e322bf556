"""Rated matches: two players get one deal at different times, and are rated once both have played it."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job, Timer
from samedeal.features.deals.supply import DealSupply
from samedeal.features.matches.handlers import MatchHandlers
from samedeal.features.matches.lifecycle import MatchLifecycle
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.service import Matches
from samedeal.features.matches.store import MatchStore
from samedeal.features.matches.views import MatchViews
from samedeal.features.moderation.verdicts import Verdicts
from samedeal.features.ratings.service import Ratings


class MatchesFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, ratings: Ratings, verdicts: Verdicts) -> None:
        store = MatchStore(core.database)
        presence = MatchPresence(
            redis=core.redis, uptime=core.uptime, clock=core.clock, keep_ms=core.retention.open_ms
        )
        lifecycle = MatchLifecycle(
            store=store,
            presence=presence,
            games=core.game_store,
            ratings=ratings,
            changes=core.player_changes,
            timers=core.timers,
            clock=core.clock,
        )
        self.service = Matches(
            database=core.database,
            store=store,
            lifecycle=lifecycle,
            supply=supply,
            games=core.games,
            players=core.players,
            careers=core.careers,
            capacity=core.capacity,
            clock=core.clock,
            settings=core.settings,
        )
        self.views = MatchViews(store=store, players=core.players, clock=core.clock)
        verdicts.on_counted.append(lifecycle.count_held)
        super().__init__(
            handlers=MatchHandlers(
                matches=self.service, views=self.views, presence=presence, feeds=core.game_feeds
            ),
            timers={"match": Timer(lifecycle.run_timer, is_bulk=True, find_due=store.due)},
            jobs=[Job(presence.renew, every_s=2)],
            on_game_resumed=presence.note_resumed,
            on_socket_closed=presence.note_closed,
            on_game_closed=lifecycle.advance_match_of,
            on_player_banned=lifecycle.advance_matches_of,
            on_player_exported=self.views.export,
            on_player_erased=lifecycle.abandon,
            is_ranking_on=store.is_open_on,
        )
