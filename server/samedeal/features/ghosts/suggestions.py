"""Strangers' games to race, for a player whom quick match finds no rival for."""

from collections.abc import Sequence

from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.pace import PaceCheck
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.races.store import RaceStore
from samedeal.model.daily import challenge_like
from samedeal.model.game import Game
from samedeal.model.result import Result
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName


def _is_worth_racing(result: Result) -> bool:
    return 4 * result.home >= result.goal


class GhostSuggestions(Service):
    store: DuelStore
    boards: BoardStore
    races: RaceStore
    games: Games
    contests: Contests
    players: PlayerStore
    visibility: Visibility
    pace: PaceCheck
    clock: Clock
    past_games: PastGames

    async def offer(self, games: Sequence[Game]) -> None:
        worthy = [
            (game.header.id, challenge, game.last_at)
            for game in games
            if self._is_worthy(game) and (challenge := challenge_like(game.header.rules))
        ]
        await self.store.add_spares(worthy)

    async def find(self, player: str, challenge: ChallengeName) -> str:
        """The newest game of a stranger's whose deal the player has not met."""
        for candidates in (self.store.spares, self._past_dailies):
            for ghost_id in await candidates(challenge):
                ghost = await self.games.find(ghost_id)
                if ghost and await self._is_new_to(player, ghost) and await self._may_be_shown(player, ghost):
                    return ghost_id
        raise Refusal.of("no_ghost_available")

    def _is_worthy(self, game: Game) -> bool:
        header = game.header
        is_good = _is_worth_racing(game.result) and header.is_unaided and self.contests.is_listed(game)
        return is_good and not header.daily and not self.pace.is_too_fast(game)

    async def _past_dailies(self, challenge: ChallengeName) -> list[str]:
        days = [self.clock.daily(challenge, -back) for back in range(1, 8)]
        tops = [await self.boards.top(daily, 3) for daily in days]
        return [row.game for rows in tops for row in rows if _is_worth_racing(row.result)]

    async def _is_new_to(self, player: str, ghost: Game) -> bool:
        header = ghost.header
        if header.owner == player or await self.store.claimed(player, header.id):
            return False
        if header.deal.daily and await self.past_games.attempt(player, header.deal.daily):
            return False
        state = await self.races.get(header.race) if header.race else None
        return not (state and player in state.race.seats)

    async def _may_be_shown(self, player: str, ghost: Game) -> bool:
        header = ghost.header
        return (
            (await self.visibility.sight(ghost, player)).seed
            and (await self.players.account(header.owner)).is_ranked
            and bool(await self.visibility.listed(player, [Mention(header.owner, header.id)]))
        )
