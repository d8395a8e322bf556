"""Puts the core together. A feature takes what it needs from here, and hands it on by name."""

from collections.abc import Callable

from samedeal.core.allowances import Allowances
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.feeds.feed import Broadcast
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore, Scoreboard
from samedeal.core.health import Health
from samedeal.core.hooks import Hooks
from samedeal.core.migrations import Migrations
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.erasure import Erasure
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quotas
from samedeal.core.restore import Restore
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
from samedeal.store.buckets import EVERY_BUCKET
from samedeal.store.channels import Channels
from samedeal.store.clock import Clock as TimeSource
from samedeal.store.database import Database
from samedeal.store.retention import Retention


class Core:
    def __init__(
        self, settings: Settings, redis_url: str, source: TimeSource | None, broadcast: Broadcast
    ) -> None:
        days = (settings.keep_lobby_days, settings.keep_idle_days, settings.keep_replay_days)
        self.settings = settings
        self.node_id = new_id(8)
        self.retention = retention = Retention(*(max(1, int(count * DAY_MS)) for count in days))
        self.database = database = Database(redis_url, settings.wait_for_replicas)
        self.clock = clock = Clock(database, source)
        self.channels = channels = Channels(database, self.node_id)
        self._appender = Appender(database, channels.own_notice)
        self.sockets = PlayerSockets(channels)
        self.uptime = uptime = Uptime(database=database, clock=clock, announce=self.sockets.tell_of_outage)
        self.hooks = hooks = Hooks()
        self._scoreboards: list[Callable[[Game], Scoreboard | None]] = []

        self.timers = timers = TimerStore(database)
        self.players = players = PlayerStore(database, retention)
        self.careers = CareerStore(database, retention)
        self.deal_locks = locks = DealLocks(database, retention)
        self.game_store = store = GameStore(
            database, self._appender, channels, uptime, retention, settings.cached_games, self._scoreboard
        )

        self.capacity = Capacity(database)
        self.health = Health(database=database, capacity=self.capacity, clock=clock)
        self.allowances = Allowances(settings, clock.steady)
        self.pace = PaceCheck(settings)
        self.quotas = Quotas(database=database, clock=clock, settings=settings)
        self.solver = SolverPool(settings.solver_workers, settings.solver_queue)
        self.scheduler = Scheduler(timers=timers, hooks=hooks, clock=clock)
        self.migrations = Migrations(database=database, hooks=hooks)
        self.restore = Restore(games=store, timers=timers, uptime=uptime, hooks=hooks)
        self.visibility = Visibility(games=store, players=players, locks=locks, hooks=hooks, clock=clock)
        self.erasure = erasure = Erasure(
            players=players,
            careers=self.careers,
            games=store,
            locks=locks,
            timers=timers,
            hooks=hooks,
            clock=clock,
        )
        self.settlement = Settlement(games=store, players=players, locks=locks, erasure=erasure, hooks=hooks)
        self.games = Games(
            store=store,
            players=players,
            locks=locks,
            timers=timers,
            uptime=uptime,
            settlement=self.settlement,
            erasure=erasure,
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
                "erase": Timer(self.erasure.erase, is_bulk=True),
            },
            on_socket_greeted=self.sockets.add,
            on_socket_closed=self.sockets.remove,
            jobs=[
                Job(self.uptime.beat, every_s=PULSE_EVERY_S),
                Job(self.health.check, every_s=2),
                Job(self.hub.heartbeat, every_s=2),
                Job(self.scheduler.sweep, every_s=1),
            ],
            backup_skips=["*:watchers", f"{EVERY_BUCKET}:count:*", f"{EVERY_BUCKET}:replicas"],
        )
        hooks = self.hooks
        hooks.features = [own, *features]
        self._scoreboards = hooks.all(lambda feature: feature.scoreboard)
        self.database.backup_order = [
            *(pattern for patterns in hooks.all(lambda each: each.backup_first) for pattern in patterns),
            f"{EVERY_BUCKET}:archive",
            f"{EVERY_BUCKET}:game:*",
        ]
        self.database.backup_skips = [
            pattern for patterns in hooks.all(lambda each: each.backup_skips) for pattern in patterns
        ]

    async def close(self) -> None:
        await self._appender.close()
        await self.database.close()

    def _scoreboard(self, game: Game) -> Scoreboard | None:
        for find in self._scoreboards:
            if scoreboard := find(game):
                return scoreboard
        return None
