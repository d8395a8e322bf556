"""Fair play: results that are held or reported, reported names, and what the operator does about them."""

from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.features.moderation.handlers import ModerationHandlers
from samedeal.features.moderation.networks import WRITTEN_EVERY_S, Networks
from samedeal.features.moderation.scouting import Scouting


def feature(handlers: ModerationHandlers, scouting: Scouting, networks: Networks) -> Feature:
    return Feature(
        handlers=[handlers],
        pages=[Page("admin", "/admin", "Moderation"), Page("case", "/admin/{id}", "Moderation")],
        timers={"scouting": Timer(scouting.run_timer, is_bulk=True)},
        on_game_closed=scouting.check_soon,
        jobs=[Job(networks.flush, every_s=WRITTEN_EVERY_S), Job(networks.expire, every_s=600)],
        on_socket_greeted=networks.note,
    )
