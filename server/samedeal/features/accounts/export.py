"""All that is kept about a player, as a download. Each feature adds its own part to the first page."""

from samedeal.core.caller import Caller
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.hooks import Hooks
from samedeal.core.players.lists import OpenGames
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.model.proof import record_of
from samedeal_protocol import answers, requests

GAMES_PER_PAGE = 40
_EVENTS_PER_PAGE = 4_000  # about 130 KB, with at most one game more


class DataExport(Service):
    games: Games
    visibility: Visibility
    hooks: Hooks
    open_games: OpenGames
    past_games: PastGames

    @handles(cost=20)
    async def page(self, caller: Caller, request: requests.MyData) -> answers.MyData:
        player, after_id = caller.player, request.after or ""
        in_play = [one for one in await self.open_games.entries(player) if one > after_id]
        ids = sorted({*in_play, *await self.past_games.ids_of(player, after_id, GAMES_PER_PAGE + 1)})
        page: answers.MyData = {"type": "my_data", "games": [], "next": None}
        events = 0
        for count, game_id in enumerate(ids, 1):
            if saved := await self._saved(caller.player, game_id):
                page["games"].append(saved)
                events += len(saved["record"]["events"])
            if count < len(ids) and (count == GAMES_PER_PAGE or events >= _EVENTS_PER_PAGE):
                page["next"] = game_id
                break
        if request.after is None:
            await self.hooks.run(lambda feature: feature.on_player_exported, caller, page)
        return page

    async def _saved(self, player: str, game_id: str) -> answers.SavedGame | None:
        game = await self.games.find(game_id)
        if game is None or game.header.puzzle:
            return None
        record = record_of(game)
        if not (await self.visibility.sight(game, player)).seed:
            record.pop("seed", None)
            record.pop("layout", None)
        return {"game": game_id, "dealt_at": game.header.dealt_at, "record": record}
