"""The list of what is being played now."""

import asyncio
from heapq import nlargest

from samedeal.model.game import Game
from samedeal.model.view import player_view
from samedeal.services.base import Service
from samedeal.services.viewing import Viewing
from samedeal.store.live import KEPT
from samedeal_protocol import answers

LISTED = 12
QUIET_MS = 120_000


def _liveliness(game: Game) -> int:
    """When the game last moved, with up to 30 s of credit for being under way and doing well."""
    return game.last_at + 1000 * min(game.moves, 4) + 500 * game.position.home


class Live(Service):
    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self._viewing = viewing
        self.stirred: dict[str, Game] = {}
        """The games that moved here since the last flush. A move itself writes nothing to the list."""

    async def flush(self) -> None:
        games, self.stirred = self.stirred, {}
        await self.store.live.remove("game", *(game_id for game_id, game in games.items() if game.ended))
        liveliest = nlargest(KEPT, (game for game in games.values() if not game.ended), key=_liveliness)
        await self.store.live.note("game", {game.header.id: _liveliness(game) for game in liveliest})

    async def listing(self, viewer: str) -> answers.Live:
        await self.flush()
        store, now = self.store, self.clock.now()
        game_ids = await store.live.liveliest("game", now - QUIET_MS, 2 * LISTED)
        found = await asyncio.gather(*map(self.find_game, game_ids))
        games = [game for game in found if game and not game.ended]
        await store.live.remove("game", *set(game_ids) - {game.header.id for game in games})

        states = await asyncio.gather(
            *map(store.races.get, await store.live.liveliest("race", now, 2 * LISTED))
        )
        running = [state for state in states if state and state.race.status in ("countdown", "running")]
        running.sort(key=lambda state: -sum(map(state.is_connected, state.race.seats)))

        seated = [player for state in running for player in state.race.seats]
        accounts = await store.players.accounts([*(game.header.owner for game in games), *seated])
        games = [game for game in games if accounts[game.header.owner].is_on_show][:LISTED]
        races = [s.race for s in running if all(accounts[player].is_on_show for player in s.race.seats)][
            :LISTED
        ]
        sights = await asyncio.gather(*(self._viewing.sight(game, viewer) for game in games))
        return {
            "type": "live",
            "games": [
                {
                    "game": game.header.id,
                    "player": player_view(accounts[game.header.owner]),
                    "rules": game.header.rules.options,
                    "home": game.position.home,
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
