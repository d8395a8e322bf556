"""A club's page: its members, and the races that they have open."""

import asyncio
import datetime

from cachetools import TTLCache

from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.races.seats import Seats
from samedeal.features.races.store import RaceStore
from samedeal.model import secrecy, view
from samedeal.model.account import Account
from samedeal.model.club import Club
from samedeal.model.race import Race
from samedeal.settings import Settings
from samedeal_protocol import answers

RACES_SHOWN = 12
_WORTH_CACHING = 20  # members
_CACHED_MS = 3_000


class ClubViews(Service):
    players: PlayerStore
    clock: Clock
    settings: Settings
    seats: Seats
    race_store: RaceStore

    def __post_init__(self) -> None:
        self._cache = TTLCache[Club, answers.Club, int](maxsize=1000, ttl=_CACHED_MS, timer=self.clock.now)

    async def view(self, viewer: str, club: Club, opened_by: str = "") -> answers.Club:
        shown = (self._cache.get(club) or await self._view(club)).copy()
        if viewer not in club.members:
            shown["races"], shown["read_only_link"] = [], None
            if opened_by != club.code:
                shown["club"], shown["read_only"] = opened_by, True
        return shown

    async def _view(self, club: Club) -> answers.Club:
        accounts = await self.players.accounts(club.members)
        shown: answers.Club = {
            "type": "club",
            "club": club.code,
            "name": club.name,
            "owner": club.owner,
            "members": [view.player_view(account) for account in accounts.values()],
            "races": await self._open_races(accounts),
            "read_only": False,
            "read_only_link": club.reader_code,
            "language": club.language or self.settings.language,
            "time_counts": club.time_counts_on(datetime.date.max),
        }
        if len(club.members) >= _WORTH_CACHING:
            self._cache[club] = shown
        return shown

    async def _open_races(self, members: dict[str, Account]) -> list[answers.ClubRace]:
        lists = await asyncio.gather(*map(self.seats.entries, members))
        states = await asyncio.gather(
            *map(self.race_store.get_open, {code for codes in lists for code in codes})
        )
        races = sorted(
            (state.race for state in states if state), key=lambda race: (race.dealt, -race.created_at)
        )
        listed: list[answers.ClubRace] = [
            {
                "race": race.code,
                "status": race.status,
                "rules": race.rules.options,
                "seats": len(race.seats),
                "member": view.player_view(member),
            }
            for race in races
            if (member := _listed_under(race, members))
        ]
        return listed[:RACES_SHOWN]


def _listed_under(race: Race, members: dict[str, Account]) -> Account | None:
    if race.status == "finished":
        return None
    # A lobby's code is its host's to give away, not a guest's.
    in_lobby = race.status == "lobby"
    seated = (members[player] for player in ([race.host] if in_lobby else race.seats) if player in members)
    return next((one for one in seated if secrecy.is_listed(one, None, None, by_choice=in_lobby)), None)
