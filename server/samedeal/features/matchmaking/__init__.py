"""Quick match: finds rivals of a similar rating for a rated race."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.deals.supply import DealSupply
from samedeal.features.matchmaking.handlers import MatchmakingHandlers
from samedeal.features.matchmaking.seating import Seating
from samedeal.features.matchmaking.service import Matchmaking
from samedeal.features.matchmaking.store import QueueStore
from samedeal.features.races.handlers import RaceHandlers


class MatchmakingFeature(Feature):
    def __init__(self, core: Core, *, race_handlers: RaceHandlers, supply: DealSupply) -> None:
        self.queues = QueueStore(core.redis)
        seating = Seating(queues=self.queues, races=race_handlers.races, supply=supply, clock=core.clock)
        self.service = matchmaking = Matchmaking(
            queues=self.queues,
            races=race_handlers.races,
            feeds=race_handlers.feeds,
            seating=seating,
            players=core.players,
            careers=core.careers,
            capacity=core.capacity,
            clock=core.clock,
        )
        race_handlers.before_leave.append(matchmaking.cancel)
        super().__init__(
            handlers=MatchmakingHandlers(matchmaking=matchmaking, feeds=race_handlers.feeds),
            pages=[Page("match", "/match/{challenge}", "A rated race at solitaire")],
            jobs=[Job(matchmaking.widen, every_s=1)],
            on_node_stopped=seating.close,
            on_socket_closed=lambda caller: matchmaking.stop(caller.outbox),
        )
