"""All that is kept about a player: as a download, and deleted."""

import sys

from samedeal.model.daily import CHALLENGES, DAY_MS, Daily
from samedeal.model.proof import record_of
from samedeal.services.accounts import Accounts
from samedeal.services.base import Service
from samedeal.services.clubs import Clubs
from samedeal.services.doorman import Doorman
from samedeal.services.profiles import Profiles
from samedeal.services.races import Races
from samedeal.services.viewing import Viewing
from samedeal.store.credentials import player_of
from samedeal.store.due import LEASE_MS, Task
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

GAMES_PER_PAGE = 40
_DAYS_CLAIMED = 3


class Privacy(Service):
    def __init__(
        self,
        accounts: Accounts,
        profiles: Profiles,
        clubs: Clubs,
        races: Races,
        viewing: Viewing,
        doorman: Doorman,
    ) -> None:
        super().__init__(accounts)
        self._accounts = accounts
        self._profiles = profiles
        self._clubs = clubs
        self._races = races
        self._viewing = viewing
        self._doorman = doorman

    async def download(self, token: str, after: str | None) -> answers.MyData:
        player = player_of(token)
        ids = sorted(game_id for game_id in await self._games_of(player) if game_id > (after or ""))
        saved = [await self._saved(player, game_id) for game_id in ids[:GAMES_PER_PAGE]]
        page: answers.MyData = {
            "type": "my_data",
            "games": [game for game in saved if game],
            "next": ids[GAMES_PER_PAGE - 1] if len(ids) > GAMES_PER_PAGE else None,
        }
        if after is None:
            page["account"] = await self._accounts.overview(token)
            page["profile"] = await self._profiles.whole(player, player)
            page["clubs"] = await self._clubs.summaries(player)
        return page

    async def delete(self, player: str, named: str) -> None:
        if named != player:
            raise Refusal("not_allowed", "To delete your player, name its own id.")
        # Once the token has gone nobody can ask again, so the task comes first.
        await self.store.due.put(Task("erase", player), self.clock.now() + LEASE_MS)
        await self.erase(player)

    async def erase(self, player: str) -> None:
        """The lists that lead to everything else go last, so any node can finish this."""
        store = self.store
        await store.players.erase(player)
        await self._doorman.announce(player)
        games = await self._games_of(player)
        for code in await store.players.open(player, "race"):
            await self._leave(player, code)
        for club_id in await store.players.open(player, "club"):
            await self._clubs.leave(player, club_id)
        for challenge in CHALLENGES:
            await store.ladders.place(challenge, player, None)
        for daily in await store.histories.of(player):
            await store.boards.erase(daily, player)
        for game_id in games:
            await store.duels.erase(player, game_id)
            await store.games.erase(game_id)
        for daily in self._claimable():
            await store.dailies.erase_claim(player, daily)
        await store.desk.erase(player)
        await store.players.erase_the_rest(player)
        await store.due.drop(Task("erase", player))

    async def _leave(self, player: str, code: str) -> None:
        state = await self.store.races.get(code)
        if state and player in state.race.seats:
            # Leaving takes the race off the list, which was the only way to its game.
            await self.store.players.note_open(player, "game", state.race.seats[player], 0, sys.maxsize)
            await self._races.leave(player, code)

    async def _games_of(self, player: str) -> set[str]:
        """Some may have expired."""
        store = self.store
        claims = [await store.dailies.attempt(player, daily) for daily in self._claimable()]
        races = [await store.races.get(code) for code in await store.players.open(player, "race")]
        return {
            *await store.careers.ended_games(player),
            *await store.players.open(player, "game"),
            *(attempt.game for attempt in (await store.histories.of(player)).values()),
            *(claim.id for claim in claims if claim),
            *(state.race.seats[player] for state in races if state and player in state.race.seats),
        }

    def _claimable(self) -> list[Daily]:
        now = self.clock.now()
        return [Daily.at(name, now - days * DAY_MS) for name in CHALLENGES for days in range(_DAYS_CLAIMED)]

    async def _saved(self, player: str, game_id: str) -> answers.SavedGame | None:
        game = await self.find_game(game_id)
        if game is None:
            return None
        record = record_of(game)
        if not (await self._viewing.sight(game, player)).seed:
            record.pop("seed", None)
            record.pop("layout", None)
        return {"game": game_id, "dealt_at": game.header.dealt_at, "record": record}
