"""Requests to look at something. Each feature says how its own things are watched."""

from typing import cast

from samedeal.core.caller import Caller
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.store import log_key
from samedeal.core.hooks import Hooks
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.model import view
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

Watched = answers.Game | answers.Race | answers.EventPage | answers.Ok


class Watching(Service):
    hooks: Hooks

    @handles(cost=2)
    async def watch(self, caller: Caller, request: requests.Watch) -> Watched:
        (subject,) = (
            watchable
            for feature in self.hooks.features
            for field, watchable in feature.watchable.items()
            if getattr(request, field)
        )
        if request.type == "watch":
            return cast(Watched, await subject.watch(caller, request))
        await subject.unwatch(caller, request)
        return {"type": "ok"}


class GameWatching(Service):
    games: Games
    feeds: GameFeeds
    players: PlayerStore
    hub: Hub
    past_games: PastGames

    async def unwatch(self, caller: Caller, request: requests.Watch) -> None:
        self.hub.unfollow(caller.outbox, log_key(request.game or ""))

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Game:
        game_id = request.game or ""
        self.hub.check_may_watch(caller.outbox, log_key(game_id))
        if game := await self.games.find(game_id):
            snapshot = await self.feeds.watchers_snapshot(caller.outbox, game)
        elif archived := await self.past_games.archived(game_id):
            snapshot = view.archived_view(archived)
        else:
            raise Refusal.of("no_such_game")
        snapshot["name"] = (await self.players.account(snapshot["owner"])).name
        return snapshot
