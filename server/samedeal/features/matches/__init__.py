"""Rated matches: two players get one deal at different times, and are rated once both have played it."""

from samedeal.core.feature import Feature, Job, Timer
from samedeal.features.matches.lifecycle import MatchLifecycle
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.service import Matches
from samedeal.features.matches.store import MatchStore
from samedeal.features.matches.views import MatchViews
from samedeal.features.moderation.verdicts import Verdicts


def feature(
    matches: Matches,
    views: MatchViews,
    store: MatchStore,
    lifecycle: MatchLifecycle,
    presence: MatchPresence,
    verdicts: Verdicts,
) -> Feature:
    verdicts.on_counted.append(lifecycle.count_held)
    return Feature(
        handlers=[matches, views],
        timers={"match": Timer(lifecycle.run_timer, is_bulk=True, find_due=store.due)},
        jobs=[Job(presence.renew, every_s=2)],
        on_game_resumed=presence.note_resumed,
        on_socket_closed=presence.note_closed,
        on_game_closed=lifecycle.advance_match_of,
        on_player_banned=lifecycle.advance_matches_of,
        on_player_exported=views.export,
        on_player_erased=lifecycle.abandon,
        is_ranking_on=store.is_open_on,
    )
