"""Races: one deal for up to 50 at the same moment, from the lobby to the rematch. Bots race here too."""

from samedeal.core.downloads import Download
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.features.dailies.service import Dailies
from samedeal.features.races.bots import Bots
from samedeal.features.races.contest import DailyRaceContest, RaceContest
from samedeal.features.races.handlers import RaceHandlers
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.past import PastRaces
from samedeal.features.races.previews import RacePreviews
from samedeal.features.races.seats import Seats
from samedeal.features.races.service import Races
from samedeal.features.races.stories import Stories

_INVITE = ("Race me at solitaire", "The same deal at the same time. Tap to join.")


def feature(
    handlers: RaceHandlers,
    races: Races,
    past: PastRaces,
    lifecycle: RaceLifecycle,
    seats: Seats,
    bots: Bots,
    stories: Stories,
    previews: RacePreviews,
    dailies: Dailies,
    contest: RaceContest,
    on_a_daily: DailyRaceContest,
) -> Feature:
    dailies.on_begun.append(races.give_up_seats_on_daily)
    return Feature(
        handlers=[handlers],
        contests=[contest, on_a_daily],
        watchable={"race": handlers},
        pages=[
            Page("race", "/race/{id}", *_INVITE, has_qr=True, preview=previews.preview),
            Page("raceWall", "/race/{id}/watch", *_INVITE, preview=previews.preview),
        ],
        downloads=[Download("/race/{id}/podium.png", previews.picture)],
        on_node_stopped=stories.searches.cancel,
        timers={
            "race": Timer(lifecycle.run_timer, is_kept=True),
            "bot": Timer(bots.take_turn, is_kept=True, is_slow=True),
        },
        jobs=[Job(past.expire, every_s=600)],
        on_player_changed=seats.touch_all,
        on_player_erased=past.erase,
        after_player_erased=races.erase,
        on_restored=lifecycle.restore,
        link_holders=races.link_holders,
        companions=races.racers_beside,
    )
