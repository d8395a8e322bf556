"""Rated matches: two players get one deal at different times, and are rated once both have played it."""

from samedeal.core.feature import Feature, Job, Timer
from samedeal.features.matches.contest import MatchContest
from samedeal.features.matches.lifecycle import MatchLifecycle
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.service import Matches
from samedeal.features.matches.store import MatchStore
from samedeal.features.matches.views import MatchViews


def feature(
    matches: Matches,
    views: MatchViews,
    store: MatchStore,
    lifecycle: MatchLifecycle,
    presence: MatchPresence,
    contest: MatchContest,
) -> Feature:
    return Feature(
        handlers=[matches, views],
        contests=[contest],
        timers={"match": Timer(lifecycle.advance, is_bulk=True, find_due=store.due)},
        jobs=[Job(presence.renew, every_s=2)],
        on_socket_closed=presence.note_closed,
        on_player_banned=lifecycle.advance_matches_of,
        on_player_exported=views.export,
        on_player_erased=lifecycle.abandon,
    )
