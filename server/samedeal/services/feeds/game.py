"""One game, pushed to its owner's other sockets and to its watchers, each by what they may see."""

from collections import defaultdict
from typing import TYPE_CHECKING

from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.secrecy import Sight
from samedeal.services.feeds.feed import Feed, Follower
from samedeal.store import keys
from samedeal.store.channels import CHANGED_HERE
from samedeal_protocol import answers

if TYPE_CHECKING:
    from samedeal.services.feeds.hub import Hub

_DELIVERIES_PER_CATCH_UP = 256  # beyond this, a burst of moves is merged into its last


def version_of(seq: int, sight: Sight) -> int:
    """Rises with each event, and when a viewer comes to see more of the same position."""
    return 4 * seq + sight.table + sight.seed


class GameFeed(Feed):
    def __init__(self, hub: "Hub", game_id: str) -> None:
        super().__init__(hub, keys.log(game_id))
        self._game_id = game_id
        self._shown: Game | None = None

    def watchers_message(self, count: int) -> answers.Watchers:
        return {"type": "watchers", "game": self._game_id, "count": count}

    def hear(self, message: str) -> None:
        # Most games have one follower, who has made the move and is about to be answered.
        alone = len(self.followers) == 1 and next(iter(self.followers)).acting_on == self._game_id
        if message != CHANGED_HERE or not alone:
            super().hear(message)

    async def refresh(self) -> None:
        game = await self.hub.store.games.get(self._game_id)
        if game is None:
            return
        sights = await self.hub.viewing.sights(game, {follower.player for follower in self.followers})
        audiences: dict[Sight, list[Follower]] = defaultdict(list)
        for follower in self.followers:
            if sight := sights.get(follower.player):
                audiences[sight].append(follower)
            else:  # joined during the look-up
                self.stir()
        now = self.hub.clock.now()
        for step in self._steps_to(game):
            for sight, audience in audiences.items():
                seen = sight if step is game else sight._replace(seed=sight.seed and game.header.deal.chosen)
                self.deliver(audience, version_of(step.seq, seen), view.game_view(step, seen, now))
        self._shown = game if self.watchers else None

    def _steps_to(self, game: Game) -> list[Game]:
        shown = self._shown
        if shown is None or not game.log.startswith(shown.log):
            return [game]
        missed = game.seq - shown.seq
        if missed < 2 or missed * len(self.followers) > _DELIVERIES_PER_CATCH_UP:
            return [game]
        return [*[step for _, step in shown.continued(game.log[len(shown.log) :])][:-1], game]
