"""The core as the network and the commands use it, and the work that it adds to a node."""

from collections.abc import Iterable

from samedeal.core.allowances import Allowances
from samedeal.core.clock import Clock
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.feeds.feed import Broadcast
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.contests import Contests
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.health import Health
from samedeal.core.hooks import Hooks
from samedeal.core.outgoing import Outgoing
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.erasure import Erasure
from samedeal.core.players.sessions import Sessions
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.scheduler import Scheduler
from samedeal.core.solver_pool import SolverPool
from samedeal.core.uptime import PULSE_EVERY_S, Uptime
from samedeal.core.wiring import NodeId, Service, Services
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal.store.appender import Appender
from samedeal.store.channels import Channels
from samedeal.store.clock import Clock as TimeSource
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention
from samedeal.store.site import Site


def core_services(
    settings: Settings, redis_url: str, source: TimeSource | None, broadcast: Broadcast
) -> Services:
    """Begins with what cannot be made from other services."""
    node, redis = new_id(8), Redis(redis_url, settings.wait_for_replicas)
    database, channels = Database(settings.database), Channels(redis, node)
    site = Site(database, redis)
    given = (
        *(settings, redis, database, channels, site),
        Appender(redis, channels.own_notice),
        Clock(redis, site, source),
        Retention.of(settings),
        SolverPool(settings.solver_workers, settings.solver_queue),
    )
    return Services({type(one): one for one in given} | {NodeId: node, Broadcast: broadcast})


class Core(Service):
    """No other service uses this one. Each names the parts that it needs."""

    settings: Settings
    redis: Redis
    database: Database
    site: Site
    channels: Channels
    appender: Appender
    clock: Clock
    uptime: Uptime
    health: Health
    allowances: Allowances
    solver: SolverPool
    hooks: Hooks
    contests: Contests
    scheduler: Scheduler
    hub: Hub
    sockets: PlayerSockets
    sessions: Sessions
    players: PlayerStore
    player_changes: PlayerChanges
    erasure: Erasure
    games: Games
    past_games: PastGames
    game_feeds: GameFeeds
    settlement: Settlement
    outgoing: Outgoing

    def install(self, features: Iterable[Feature]) -> None:
        own = Feature(
            timers={
                "game": Timer(self.games.run_timer, is_kept=True, is_bulk=True),
                "erase": Timer(self.erasure.run_timer, is_bulk=True),
                "player": Timer(self.player_changes.run_timer, is_kept=True),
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
                Job(self.solver.rest, every_s=60, is_slow=True),
                Job(self._expire, every_s=600),
                Job(self.scheduler.sweep, every_s=1),
            ],
            on_node_stopped=self.outgoing.close,
            on_restored=self.games.restore,
        )
        for feature in (own, *features):
            self.hooks.features.append(feature)
            self.contests.add(feature.contests)

    async def close(self) -> None:
        await self.settlement.stop()
        await self.appender.close()
        await self.redis.close()
        await self.database.close()

    async def _expire(self) -> None:
        connected = {caller.player for caller in self.sockets}
        await self.sessions.renew(connected)
        await self.players.keep_guests_longer(*connected)
        await self.players.forget_idle_guests()
        await self.past_games.expire(self.clock.now())
