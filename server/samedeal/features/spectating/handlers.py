"""Requests to look at something. Each feature says how its own things are watched."""

from dataclasses import dataclass
from typing import cast

from samedeal.core.caller import Caller
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.store import log_key
from samedeal.core.hooks import Hooks
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.features.spectating.live import LiveList
from samedeal.features.spectating.replays import Replays
from samedeal.model import view
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

Watched = answers.Game | answers.Race | answers.EventPage | answers.Ok


@dataclass(kw_only=True)
class SpectatingHandlers:
    live: LiveList
    replays: Replays
    hub: Hub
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
        self.hub.unfollow(caller.outbox, subject.channel(request))
        await self.hooks.run(lambda feature: feature.on_unwatched, caller, request)
        return {"type": "ok"}

    @handles(cost=10)
    async def live_now(self, caller: Caller, request: requests.Live) -> answers.Live:
        return await self.live.listing(caller.player)

    @handles(cost=10)
    async def export(self, caller: Caller, request: requests.Export) -> answers.Export:
        return await self.replays.export(caller.player, request.game)

    @handles(cost=20)
    async def replay(self, caller: Caller, request: requests.Replay) -> answers.Replay:
        return await self.replays.replay(caller.player, request.game, request.offset)


@dataclass(kw_only=True)
class GameWatching:
    games: Games
    feeds: GameFeeds
    players: PlayerStore

    def channel(self, request: requests.Watch) -> str:
        return log_key(request.game or "")

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Game:
        game_id = request.game or ""
        self.feeds.hub.check_may_watch(caller.outbox, log_key(game_id))
        if game := await self.games.find(game_id):
            snapshot = await self.feeds.watchers_snapshot(caller.outbox, game)
        elif archived := await self.games.store.past.archived(game_id):
            snapshot = view.archived_view(archived)
        else:
            raise Refusal.of("no_such_game")
        snapshot["name"] = (await self.players.account(snapshot["owner"])).name
        return snapshot
