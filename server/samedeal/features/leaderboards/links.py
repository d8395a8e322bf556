"""Boards over HTTP: a day as JSON, and a club's week as CSV."""

from babel.dates import format_date

from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER, Asked, File, json_file
from samedeal.core.players.store import PlayerStore
from samedeal.core.sheets import Sheet, told_apart
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.leaderboards.boards import Boards
from samedeal.features.leaderboards.weeks import Weeks
from samedeal.model.week import dates_of_week
from samedeal_protocol import requests


class BoardLinks(Service):
    boards: Boards
    weeks: Weeks
    clubs: Clubs
    players: PlayerStore
    clock: Clock

    async def json(self, asked: Asked) -> File:
        challenge, date = asked.parts
        request = asked.as_request(type="leaderboard", challenge=challenge, date=date)
        assert isinstance(request, requests.Leaderboard)
        return json_file(await self.boards.page(STRANGER, request))

    async def club_week(self, asked: Asked) -> Sheet:
        """For whoever holds either of the club's links."""
        code, challenge, date = asked.parts
        request = asked.as_request(type="standings", challenge=challenge, date=date)
        assert isinstance(request, requests.Standings)
        club = await self.clubs.get(STRANGER, code or "")
        dates = dates_of_week(self.clock.not_ahead(request.date))
        table = await self.weeks.of_club(request.challenge, dates, club)
        accounts = await self.players.accounts(table)
        names = told_apart({player: account.name for player, account in accounts.items()})
        rows: list[tuple[str | int, ...]] = [
            (row.rank, names[row.player], row.points, *row.days) for row in table.values()
        ]
        days = (f"{format_date(day, 'EEEE', asked.language.locale)} {day}" for day in dates)
        header = ("rank", "name", "points", *days)
        return Sheet(f"{club.name} {request.challenge} {dates[0]}", [header, *rows])
