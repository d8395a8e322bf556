"""Clubs: a group that joins by a link, and sees its own boards and races."""

from samedeal.core.feature import Feature, Timer
from samedeal.core.pages import Page
from samedeal.features.clubs.handlers import ClubHandlers
from samedeal.features.clubs.handover import Handover
from samedeal.features.clubs.service import Clubs


def feature(handlers: ClubHandlers, clubs: Clubs, handover: Handover) -> Feature:
    return Feature(
        handlers=[handlers],
        pages=[
            Page(
                "club",
                "/club/{id}",
                "Join our solitaire club",
                "One deal a day, and a board of our own.",
                has_qr=True,
                preview=clubs.preview,
            )
        ],
        timers={"handover": Timer(handover.run_timer)},
        on_player_banned=handover.note_ban,
        link_holders=clubs.link_holders,
        on_player_exported=clubs.export,
        on_player_erased=clubs.leave_all,
        companions=lambda header: clubs.mates_of(header.owner),
    )
