"""When the player of a match was last at its table, which says whether an outage has cut them off."""

from dataclasses import field

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.store import game_key, log_key
from samedeal.core.uptime import Uptime
from samedeal.core.wiring import Service
from samedeal.model.game import Game
from samedeal.model.outages import Outage
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention


def _key(game_id: str) -> str:
    return f"{game_key(game_id)}:seen"


class MatchPresence(Service):
    redis: Redis
    uptime: Uptime
    clock: Clock
    retention: Retention
    _here: dict[Caller, set[str]] = field(default_factory=dict)
    """This node's sockets, with the games that they have asked for."""

    async def begin(self, caller: Caller, game: Game) -> None:
        if not game.ended:
            await self.redis.call("SET", _key(game.header.id), self.clock.now(), "PX", self.retention.open_ms)
            self.note_resumed(caller, game)

    def note_resumed(self, caller: Caller, game: Game) -> None:
        self._here.setdefault(caller, set()).add(game.header.id)

    async def renew(self) -> None:
        for caller, games in list(self._here.items()):
            games -= {one for one in games if log_key(one) not in caller.outbox.feeds}
            if not games:
                del self._here[caller]
        await self._note(set().union(*self._here.values()))

    async def note_closed(self, caller: Caller) -> None:
        await self._note(self._here.pop(caller, set()))

    async def outage_that_cut_off(self, game: Game) -> Outage | None:
        """For a game that has ended. It is an outage that its player never came back from."""
        met = [
            one
            for one in await self.uptime.outages(game.header.id)
            if game.header.dealt_at < one.ended_at <= game.last_at
        ]
        seen_at = int(await self.redis.call("GET", _key(game.header.id)) or 0) if met else 0
        return next((one for one in met if one.cut_off(seen_at, game.last_played_at)), None)

    async def forget(self, game: Game) -> None:
        await self.redis.call("DEL", _key(game.header.id))

    async def _note(self, games: set[str]) -> None:
        if games:
            now = self.clock.now()
            await self.redis.call_each([("SET", _key(one), now, "XX", "KEEPTTL") for one in games])
