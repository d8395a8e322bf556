"""The one list of features. Each may use those above it, and their steps run in this order."""

from collections.abc import Callable

from samedeal.core.feature import Feature
from samedeal.features import (
    accounts,
    chat,
    clubs,
    coaching,
    dailies,
    deals,
    events,
    ghosts,
    home,
    insights,
    leaderboards,
    matches,
    matchmaking,
    moderation,
    play,
    practice,
    profiles,
    puzzles,
    races,
    ratings,
    reminders,
    seasons,
    spectating,
)

FEATURES: tuple[Callable[..., Feature], ...] = (
    accounts.feature,
    play.feature,
    deals.feature,
    practice.feature,
    coaching.feature,
    puzzles.feature,
    insights.feature,
    dailies.feature,
    ratings.feature,
    races.feature,
    matchmaking.feature,
    clubs.feature,
    leaderboards.feature,
    seasons.feature,
    moderation.feature,
    matches.feature,
    ghosts.feature,
    profiles.feature,
    spectating.feature,
    events.feature,
    chat.feature,
    reminders.feature,
    home.feature,
)
"""The parameters of each name the services that it uses."""
