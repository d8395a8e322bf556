"""One game, pushed to its owner's other sockets and to its watchers, each by what they may see."""

from collections import defaultdict
from collections.abc import Collection

from samedeal.core.clock import Clock
from samedeal.core.feeds.feed import Feed, Follower
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.store import GameStore, log_key
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.model import secrecy, view
from samedeal.model.game import Game
from samedeal.model.secrecy import Sight
from samedeal.store.channels import CHANGED_HERE
from samedeal.store.errors import DatabaseUnavailable
from samedeal_protocol import answers

_DELIVERIES_PER_CATCH_UP = 256  # beyond this, a burst of moves is merged into its last


def version_of(seq: int, sight: Sight) -> int:
    """Rises with each event, and when a viewer comes to see more of the same position."""
    return 4 * seq + sight.table + sight.seed


class GameFeed(Feed):
    def __init__(self, hub: Hub, game_id: str, games: GameStore, visibility: Visibility) -> None:
        super().__init__(hub, log_key(game_id))
        self._hub = hub
        self._game_id = game_id
        self._games = games
        self._visibility = visibility
        self._shown: Game | None = None

    def watchers_message(self, count: int) -> answers.Watchers:
        return {"type": "watchers", "game": self._game_id, "count": count}

    def on_message(self, message: str) -> None:
        # A game mostly has one player's socket, which has made the move and is about to be answered.
        if (
            message == CHANGED_HERE
            and len(self.players) == 1
            and next(iter(self.players)).acting_on == self._game_id
        ):
            self.invalidate_for_watchers()
        else:
            super().on_message(message)

    async def refresh(self, audience: Collection[Follower]) -> None:
        game = await self._games.get(self._game_id)
        if game is None:
            followers = list(audience)
            self.deliver(followers, None, answers.Gone(type="gone", game=self._game_id))
            for follower in followers:
                self._hub.unfollow(follower, self.channel)
            return
        sights = await self._visibility.sights(game, {follower.player for follower in audience})
        by_sight: dict[Sight, list[Follower]] = defaultdict(list)
        for follower in audience:
            if sight := sights.get(follower.player):
                by_sight[sight].append(follower)
            else:  # joined during the look-up
                self.invalidate()
        now, steps = self.hub.clock.now(), [game]
        if audience is self.watchers:
            steps, self._shown = self._steps_to(game), game
        for step in steps:
            for sight, followers in by_sight.items():
                seen = sight if step is game else sight._replace(seed=sight.seed and game.header.deal.chosen)
                await self.deliver_in_turns(
                    followers, version_of(step.seq, seen), view.game_view(step, seen, now)
                )

    def _steps_to(self, game: Game) -> list[Game]:
        shown = self._shown
        if shown is None or not game.log.startswith(shown.log):
            return [game]
        missed = game.seq - shown.seq
        if missed < 2 or missed * len(self.followers) > _DELIVERIES_PER_CATCH_UP:
            return [game]
        return [*[step for _, step in shown.continued(game.log[len(shown.log) :])][:-1], game]


class GameFeeds(Service):
    """Snapshots that also subscribe: a socket follows the games that it asks about."""

    hub: Hub
    games: GameStore
    visibility: Visibility
    clock: Clock

    def follow(self, follower: Follower, game_id: str, watching: bool) -> GameFeed:
        return self.hub.follow(
            follower,
            log_key(game_id),
            watching,
            lambda: GameFeed(self.hub, game_id, self.games, self.visibility),
        )

    async def owners_snapshot(self, owner: Follower, game: Game) -> answers.Game:
        """While the game lasts, the socket is also pushed what happens to it elsewhere."""
        channel = log_key(game.header.id)
        if game.status == "playing":
            sight = secrecy.owners_sight_in_play(game)
            if channel not in owner.feeds:
                feed = self.follow(owner, game.header.id, watching=False)
                if len(feed.followers) > 1:  # a new feed refreshes by itself, once it is subscribed
                    feed.invalidate()
            owner.sent[channel] = version_of(game.seq, sight)
        else:
            try:
                sight = await self.visibility.sight(game, owner.player)
            except DatabaseUnavailable:  # The last move is stored, and must be answered.
                sight = secrecy.TABLE
            self.hub.unfollow(owner, channel)
        return view.game_view(game, sight, self.clock.now())

    async def watchers_snapshot(self, watcher: Follower, game: Game) -> answers.Game:
        sight = await self.visibility.sight(game, watcher.player)
        feed = self.follow(watcher, game.header.id, watching=game.header.owner != watcher.player)
        watcher.sent[feed.channel] = version_of(game.seq, sight)
        feed.invalidate()
        return view.game_view(game, sight, self.clock.now())
