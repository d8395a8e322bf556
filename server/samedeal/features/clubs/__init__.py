"""Clubs: a group that joins by a link, and sees its own boards and races."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Timer
from samedeal.core.pages import Page
from samedeal.features.clubs.handlers import ClubHandlers
from samedeal.features.clubs.handover import Handover
from samedeal.features.clubs.service import Clubs
from samedeal.features.clubs.store import ClubStore
from samedeal.features.clubs.views import ClubViews
from samedeal.features.races.seats import Seats


class ClubsFeature(Feature):
    def __init__(self, core: Core, *, seats: Seats) -> None:
        self.store = ClubStore(core.database)
        self.service = clubs = Clubs(
            store=self.store,
            database=core.database,
            players=core.players,
            capacity=core.capacity,
            clock=core.clock,
            settings=core.settings,
        )
        self.views = ClubViews(
            seats=seats, players=core.players, clock=core.clock, default_language=core.settings.language
        )
        self.handover = Handover(
            clubs=clubs,
            players=core.players,
            timers=core.timers,
            clock=core.clock,
            is_private=core.settings.invite_only,
        )
        super().__init__(
            handlers=ClubHandlers(clubs=clubs, views=self.views),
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
            timers={"handover": Timer(self.handover.run_timer)},
            on_player_banned=self.handover.note_ban,
            link_holders=clubs.link_holders,
            on_player_exported=clubs.export,
            on_player_erased=clubs.leave_all,
            companions=lambda header: clubs.mates_of(header.owner),
        )
