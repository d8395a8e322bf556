"""Web Push: a few messages that are worth opening, for players who ask for them."""

from samedeal.core.feature import Feature, Job
from samedeal.features.matches.lifecycle import MatchLifecycle
from samedeal.features.races.handlers import RaceHandlers
from samedeal.features.reminders.delivery import Delivery
from samedeal.features.reminders.handlers import ReminderHandlers
from samedeal.features.reminders.occasions import Occasions


def feature(
    handlers: ReminderHandlers,
    occasions: Occasions,
    delivery: Delivery,
    matches: MatchLifecycle,
    races: RaceHandlers,
) -> Feature:
    matches.on_decided.append(occasions.match_decided)
    races.after_start.append(occasions.race_started)
    return Feature(
        handlers=[handlers],
        jobs=[
            Job(occasions.look, every_s=1),
            Job(delivery.send_due, every_s=1),
            Job(delivery.expire, every_s=600),
        ],
        on_games_ended=occasions.games_ended,
        on_player_banned=delivery.shut_out,
        on_restored=occasions.skip_overdue,
        on_player_exported=handlers.export,
    )
