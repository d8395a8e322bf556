"""The list of what is being played now."""

import asyncio
from heapq import nlargest

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.service import Games
from samedeal.core.live import KEPT, LiveStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.races.store import RaceStore
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.model.secrecy import is_listed
from samedeal.model.view import player_view
from samedeal_protocol import answers, requests

LISTED = 12
QUIET_MS = 120_000
_LOOKED_AT = 2 * LISTED


def _liveliness(game: Game) -> int:
    """When the game last moved, with up to 30 s of credit for being under way and doing well."""
    return game.last_at + 1000 * min(game.moves, 4) + 260 * game.progress


class LiveList(Service):
    store: LiveStore
    races: RaceStore
    games: Games
    contests: Contests
    players: PlayerStore
    visibility: Visibility
    clock: Clock

    async def flush(self) -> None:
        """A move itself writes nothing to the list."""
        changed, self.games.changed_here = self.games.changed_here, {}
        ended = [game.header for game in changed.values() if game.ended]
        await self.store.remove("game", *(header.id for header in ended))
        liveliest = nlargest(KEPT, filter(self._is_live, changed.values()), key=_liveliness)
        await self.store.note("game", {game.header.id: _liveliness(game) for game in liveliest})

    async def remove_game(self, game: Game) -> None:
        self.games.changed_here.pop(game.header.id, None)
        await self.store.remove("game", game.header.id)

    @handles(cost=10)
    async def listing(self, caller: Caller, request: requests.Live) -> answers.Live:
        games, races = await self._games(), await self._races()
        leads_to = {game.header.id: await self._players_behind(game) for game in games}
        seated = [
            player for players in (*leads_to.values(), *(race.seats for race in races)) for player in players
        ]
        accounts = await self.players.accounts(seated)
        on_show = {player for player, account in accounts.items() if is_listed(account, None, None)}
        games = [game for game in games if leads_to[game.header.id] <= on_show][:LISTED]
        races = [race for race in races if race.seats.keys() <= on_show][:LISTED]
        sights = await asyncio.gather(*(self.visibility.sight(game, caller.player) for game in games))
        return {
            "type": "live",
            "games": [
                {
                    "game": game.header.id,
                    "player": player_view(accounts[game.header.owner]),
                    "rules": game.header.rules.options,
                    "home": game.position.home,
                    "progress": game.progress,
                    "challenge": game.header.deal.daily.challenge if game.header.deal.daily else None,
                    "table": sight.table,
                }
                for game, sight in zip(games, sights, strict=True)
            ],
            "races": [
                {
                    "race": race.code,
                    "status": race.status,
                    "rules": race.rules.options,
                    "seats": len(race.seats),
                    "players": [player_view(accounts[player]) for player in list(race.seats)[:3]],
                }
                for race in races
            ],
        }

    def _is_live(self, game: Game) -> bool:
        return not game.ended and self.contests.is_listed(game)

    async def _players_behind(self, game: Game) -> set[str]:
        """A racer's game leads to the race, and so to everyone in it."""
        state = await self.races.get_open(game.header.race) if game.header.race else None
        return {game.header.owner, *(state.race.seats if state else ())}

    async def _games(self) -> list[Game]:
        since = self.clock.now() - QUIET_MS
        not_flushed = nlargest(
            _LOOKED_AT, filter(self._is_live, self.games.changed_here.values()), key=_liveliness
        )
        game_ids = {
            *await self.store.liveliest("game", since, _LOOKED_AT),
            *(one.header.id for one in not_flushed),
        }
        found = await asyncio.gather(*map(self.games.find, sorted(game_ids)))
        games = [game for game in found if game and self._is_live(game) and _liveliness(game) >= since]
        return sorted(games, key=_liveliness, reverse=True)

    async def _races(self) -> list[Race]:
        codes = await self.store.liveliest("race", self.clock.now(), _LOOKED_AT)
        states = await asyncio.gather(*map(self.races.get_open, codes))
        running = [state for state in states if state and state.race.status in ("countdown", "running")]
        running.sort(key=lambda state: -sum(map(state.is_connected, state.race.seats)))
        return [state.race for state in running]
