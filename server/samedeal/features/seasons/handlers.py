"""Requests for a club's table and its day, and that table as a file."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.downloads import STRANGER, Asked
from samedeal.core.routes import handles
from samedeal.core.sheets import Sheet, told_apart
from samedeal.features.clubs.service import Clubs
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.service import Seasons
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class SeasonHandlers:
    seasons: Seasons
    reactions: Reactions
    clubs: Clubs

    @handles(cost=15, is_slow=True, may_be_overtaken=True)
    async def season(self, caller: Caller, request: requests.Season) -> answers.Season:
        club = await self.clubs.readable(caller.player, request.club)
        season = await self.seasons.season(club, request.period, request.date)
        entries = season["entries"]
        season["me"] = next((entry for entry in entries if entry["player"]["id"] == caller.player), None)
        season["offset"], season["entries"] = request.offset, entries[request.offset :][: request.limit]
        return season

    @handles(cost=10)
    async def club_day(self, caller: Caller, request: requests.ClubDay) -> answers.ClubDay:
        return await self.seasons.day(await self.clubs.readable(caller.player, request.club), request.date)

    @handles(cost=5)
    async def react(self, caller: Caller, request: requests.React) -> answers.Ok:
        await self.reactions.set(caller.player, request.game, request.emoji)
        return {"type": "ok"}

    async def spreadsheet(self, asked: Asked) -> Sheet:
        """For whoever holds either of the club's links."""
        code, period, date = asked.parts
        request = asked.as_request(type="season", club=code, period=period, date=date)
        assert isinstance(request, requests.Season)
        club = await self.clubs.get(STRANGER, request.club)
        season = await self.seasons.season(club, request.period, request.date)
        names = told_apart({entry["player"]["id"]: entry["player"]["name"] for entry in season["entries"]})
        rows = [(entry["rank"], names[entry["player"]["id"]], entry["points"]) for entry in season["entries"]]
        return Sheet(f"{club.name} {season['first']}", [("rank", "name", "points"), *rows])
