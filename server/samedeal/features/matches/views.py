"""A player's matches, as they are told them."""

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import UNKNOWN_NAME, PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.matches.store import MatchStore, Side
from samedeal.model import view
from samedeal.model.calendar import DAY_MS
from samedeal_protocol import answers, requests

_NEWS_MS = 3 * DAY_MS
_NEWS_SHOWN, _NEWS_AMONG = 5, 60
_WAITING_SHOWN = 3
_PAGE = 500


class MatchViews(Service):
    store: MatchStore
    players: PlayerStore
    clock: Clock

    @handles(cost=10)
    async def matches(self, caller: Caller, request: requests.Matches) -> answers.Matches:
        return {"type": "matches", "matches": await self.latest(caller.player, request.offset, request.limit)}

    async def latest(self, player: str, offset: int, limit: int) -> list[answers.Match]:
        return await self._views(await self.store.latest(player, offset, limit))

    async def news(self, player: str, last_played_at: int) -> list[answers.Match]:
        """Those that closed after the player had left them: of late, or since their last game."""
        since = min(self.clock.now() - _NEWS_MS, last_played_at)
        closed = [
            side for side in await self.store.latest(player, 0, _NEWS_AMONG) if (side.closed_at or 0) > since
        ]
        sides = await self.store.sides_of(*(side.match for side in closed if side.status != "expired"))
        answered = {side.match: side.player for side in reversed(sides)}  # The later side stands.
        news = [side for side in closed if answered.get(side.match) != player]
        return await self._views(sorted(news, key=lambda side: -(side.closed_at or 0))[:_NEWS_SHOWN])

    async def waiting(self, player: str) -> list[answers.Match]:
        sides = [side for side in await self.store.open_of(player) if side.status == "waiting"]
        return await self._views(sides[:_WAITING_SHOWN])

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["matches"] = found = list[answers.Match]()
        while page := await self.latest(caller.player, len(found), _PAGE):
            found += page

    async def _views(self, mine: list[Side]) -> list[answers.Match]:
        decided = [side for side in mine if side.rating_change is not None]
        sides = await self.store.sides_of(*(side.match for side in decided))
        rivals = {side.match: side for side in sides if side.player != mine[0].player}
        accounts = await self.players.accounts(side.player for side in rivals.values())
        results = await self.store.results([*mine, *rivals.values()])

        def result_of(side: Side | None) -> answers.Result | None:
            return view.result_view(results[side.game][0]) if side and side.game in results else None

        def is_held(side: Side | None) -> bool:
            return side is not None and side.game in results and results[side.game][1] == "too_fast"

        def shown(side: Side, rival: Side | None) -> answers.Match:
            deleted: answers.Player | None = {"id": "", "name": UNKNOWN_NAME} if side in decided else None
            return {
                "game": side.game,
                "challenge": side.challenge,
                "status": side.status,
                "started_at": side.started_at,
                "result": result_of(side),
                "rival": view.player_view(accounts[rival.player]) if rival else deleted,
                "rival_game": rival.game if rival else None,
                "rival_result": result_of(rival),
                "rating_change": side.rating_change,
                "held": is_held(side) or is_held(rival),
            }

        return [shown(side, rivals.get(side.match)) for side in mine]
