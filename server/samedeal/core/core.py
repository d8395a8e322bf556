"""Puts the core together. A feature takes what it needs from here, and hands it on by name."""

from collections.abc import Callable

from samedeal.core.allowances import Allowances
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.feeds.feed import Broadcast
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.contests import Contests
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore, Scoreboard
from samedeal.core.health import Health
from samedeal.core.hooks import Hooks
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.erasure import Erasure
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.sessions import Sessions
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quotas
from samedeal.core.scheduler import Scheduler
from samedeal.core.solver_pool import SolverPool
from samedeal.core.timers import TimerStore
from samedeal.core.uptime import PULSE_EVERY_S, Uptime
from samedeal.core.visibility import Visibility
from samedeal.model.calendar import DAY_MS
from samedeal.model.game import Game
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal.store.appender import Appender
from samedeal.store.channels import Channels
from samedeal.store.clock import Clock as TimeSource
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention
from samedeal.store.site import Site


class Core:
    def __init__(
        self, settings: Settings, redis_url: str, source: TimeSource | None, broadcast: Broadcast
    ) -> None:
        days = (settings.keep_lobby_days, settings.keep_idle_days)
        limits = (settings.keep_replay_days, settings.keep_event_days)
        self.settings = settings
        self.node_id = new_id(8)
        self.retention = retention = Retention(
            _ms(days[0]), _ms(days[1]), *(_ms(one) if one else None for one in limits)
        )
        self.redis = redis = Redis(redis_url, settings.wait_for_replicas)
        self.database = database = Database(settings.database)
        self.site = Site(database, redis)
        self.clock = clock = Clock(redis, self.site, source)
        self.channels = channels = Channels(redis, self.node_id)
        self._appender = Appender(redis, channels.own_notice)
        self.sockets = PlayerSockets(channels)
        self.uptime = uptime = Uptime(redis=redis, clock=clock, announce=self.sockets.tell_of_outage)
        self.hooks = hooks = Hooks()
        self._scoreboards: list[Callable[[Game], Scoreboard | None]] = []

        self.timers = timers = TimerStore(redis)
        self.players = players = PlayerStore(database, Sessions(redis), clock, retention)
        self.player_changes = PlayerChanges(
            database=database, players=players, timers=timers, hooks=hooks, clock=clock
        )
        self.careers = CareerStore(database)
        self.open_games = PlayerList(redis, "open", retention.open_ms)
        self.deal_locks = locks = DealLocks(redis, retention)
        contests = Contests(redis)
        self.past_games = past = PastGames(database, retention)
        self.rulings = Rulings(database)
        self.game_store = store = GameStore(
            redis, past, self._appender, channels, uptime, retention, settings.cached_games, self._scoreboard
        )
        self.capacity = Capacity(redis, database)
        self.health = Health(redis=redis, site=self.site, capacity=self.capacity, clock=clock)
        self.allowances = Allowances(settings, clock.steady)
        self.pace = PaceCheck(settings)
        self.quotas = Quotas(redis=redis, clock=clock, settings=settings)
        self.solver = SolverPool(settings.solver_workers, settings.solver_queue)
        self.scheduler = Scheduler(timers=timers, hooks=hooks, clock=clock)
        self.visibility = Visibility(
            games=store,
            open_games=self.open_games,
            players=players,
            rulings=self.rulings,
            locks=locks,
            contests=contests,
            hooks=hooks,
            clock=clock,
        )
        self.settlement = Settlement(
            database=database,
            games=store,
            open_games=self.open_games,
            players=players,
            careers=self.careers,
            locks=locks,
            pace=self.pace,
            hooks=hooks,
        )
        self.erasure = Erasure(
            database=database,
            players=players,
            changes=self.player_changes,
            settlement=self.settlement,
            timers=timers,
            hooks=hooks,
            clock=clock,
        )
        self.games = Games(
            store=store,
            players=players,
            locks=locks,
            contests=contests,
            timers=timers,
            uptime=uptime,
            settlement=self.settlement,
            open_games=self.open_games,
            retention=retention,
            hooks=hooks,
            clock=clock,
            settings=settings,
        )
        self.hub = Hub(channels=channels, clock=clock, settings=settings, broadcast=broadcast)
        self.game_feeds = GameFeeds(hub=self.hub, games=store, visibility=self.visibility, clock=clock)

    def install(self, features: list[Feature]) -> None:
        own = Feature(
            timers={
                "game": Timer(self.games.run_timer, is_bulk=True),
                "erase": Timer(self.erasure.run_timer, is_bulk=True),
                "player": Timer(self.player_changes.run_timer),
            },
            on_socket_greeted=self.sockets.add,
            on_socket_closed=self.sockets.remove,
            jobs=[
                Job(self.uptime.beat, every_s=PULSE_EVERY_S),
                Job(self.health.check, every_s=2),
                Job(self.health.check_database, every_s=1),
                Job(self.health.note_writes, every_s=1),
                Job(self.site.answer_roll_call, every_s=1),
                Job(self.hub.heartbeat, every_s=2),
                Job(self.players.flush, every_s=1),
                Job(self._expire, every_s=600),
                Job(self.scheduler.sweep, every_s=1),
            ],
            on_restored=self.games.restore,
        )
        hooks = self.hooks
        hooks.features = [own, *features]
        self._scoreboards = hooks.all(lambda feature: feature.scoreboard)

    async def close(self) -> None:
        await self.settlement.stop()
        await self._appender.close()
        await self.redis.close()
        await self.database.close()

    async def _expire(self) -> None:
        connected = {caller.player for caller in self.sockets}
        await self.players.sessions.renew(connected)
        await self.players.keep_guests_longer(*connected)
        await self.players.forget_idle_guests()
        await self.past_games.expire(self.clock.now())

    def _scoreboard(self, game: Game) -> Scoreboard | None:
        for find in self._scoreboards:
            if scoreboard := find(game):
                return scoreboard
        return None


def _ms(days: float) -> int:
    return max(1, int(days * DAY_MS))
