"""Races: one deal for up to 50 at the same moment, from the lobby to the rematch. Bots race here too."""

from samedeal.core.core import Core
from samedeal.core.downloads import Download
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.core.players.lists import PlayerList
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.dailies.service import Dailies
from samedeal.features.deals.choices import DealChoices
from samedeal.features.races.bots import Bots
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.handlers import RaceHandlers
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.past import PastRaces
from samedeal.features.races.previews import RacePreviews
from samedeal.features.races.seats import Seats
from samedeal.features.races.service import Races
from samedeal.features.races.store import RaceStore, scoreboard_of
from samedeal.features.races.stories import Stories
from samedeal.features.races.views import RaceViews
from samedeal.features.ratings.service import Ratings

_INVITE = ("Race me at solitaire", "The same deal at the same time. Tap to join.")


class RacesFeature(Feature):
    def __init__(
        self,
        core: Core,
        *,
        choices: DealChoices,
        dailies: Dailies,
        ratings: Ratings,
        hints: Hints,
        reviews: Reviews,
    ) -> None:
        clock, settings, games = core.clock, core.settings, core.games
        self.store = store = RaceStore(
            core.redis, PastRaces(core.database), core.uptime, core.retention, core.node_id
        )
        self.seats = seats = Seats(
            races=PlayerList(core.redis, "races", core.retention.idle_ms),
            store=store,
            players=core.players,
            sockets=core.sockets,
            clock=clock,
            settings=settings,
        )
        self.lifecycle = lifecycle = RaceLifecycle(
            database=core.database,
            store=store,
            seats=seats,
            claims=dailies.claims,
            ratings=ratings,
            games=games,
            visibility=core.visibility,
            timers=core.timers,
            hooks=core.hooks,
            clock=clock,
        )
        self.bots = bots = Bots(
            added=PlayerList(core.redis, "bots", core.retention.idle_ms),
            store=store,
            lifecycle=lifecycle,
            hints=hints,
            games=games,
            timers=core.timers,
            clock=clock,
            settings=settings,
        )
        self.service = races = Races(
            store=store,
            lifecycle=lifecycle,
            seats=seats,
            bots=bots,
            choices=choices,
            dailies=dailies,
            games=games,
            capacity=core.capacity,
            clock=clock,
        )
        self.views = RaceViews(players=core.players, visibility=core.visibility, clock=clock)
        self.feeds = feeds = RaceFeeds(
            hub=core.hub, store=store, lifecycle=lifecycle, views=self.views, game_feeds=core.game_feeds
        )
        stories = Stories(
            store=store, views=self.views, reviews=reviews, games=games, visibility=core.visibility
        )
        previews = RacePreviews(store=store, views=self.views)
        self.race_handlers = RaceHandlers(
            races=races, feeds=feeds, stories=stories, quotas=core.quotas, settings=settings
        )

        async def expire() -> None:
            if kept_ms := core.retention.replay_ms:
                await store.past.expire(clock.now() - kept_ms)

        async def link_holders(code: str) -> list[str] | None:
            state = await store.get_open(code.upper())
            if state is None or state.race.status != "lobby" or state.race.kind == "rated":
                return None
            return [*state.race.people, *state.race.kicked, *state.presence]

        super().__init__(
            handlers=self.race_handlers,
            watchable={"race": self.race_handlers},
            pages=[
                Page("race", "/race/{id}", *_INVITE, has_qr=True, preview=previews.preview),
                Page("raceWall", "/race/{id}/watch", *_INVITE, preview=previews.preview),
            ],
            downloads=[Download("/race/{id}/podium.png", previews.picture)],
            on_node_stopped=stories.searches.cancel,
            timers={"race": Timer(lifecycle.run_timer), "bot": Timer(bots.take_turn, is_slow=True)},
            on_game_started=races.give_up_seats_on_daily,
            on_game_resumed=feeds.follow_race_of,
            on_game_closed=lifecycle.advance_race_of,
            scoreboard=scoreboard_of,
            jobs=[Job(expire, every_s=600)],
            on_player_changed=seats.touch_all,
            on_player_erased=store.past.erase,
            after_player_erased=races.erase,
            on_restored=lifecycle.restore,
            link_holders=link_holders,
            find_race=store.get_open,
            companions=races.racers_beside,
        )
