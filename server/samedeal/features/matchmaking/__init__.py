"""Quick match: finds rivals of a similar rating for a rated race."""

from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.matchmaking.seating import Seating
from samedeal.features.matchmaking.service import Matchmaking
from samedeal.features.races.handlers import RaceHandlers


def feature(matchmaking: Matchmaking, seating: Seating, races: RaceHandlers) -> Feature:
    races.before_leave.append(matchmaking.cancel)
    return Feature(
        handlers=[matchmaking],
        pages=[Page("match", "/match/{challenge}", "A rated race at solitaire")],
        jobs=[Job(matchmaking.widen, every_s=1)],
        on_node_stopped=seating.close,
        on_socket_closed=lambda caller: matchmaking.stop(caller.outbox),
    )
