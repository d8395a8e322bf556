"""Who won each duel, for the ghost's page and for both players' lists."""

from dataclasses import dataclass

from samedeal.core.clock import Clock
from samedeal.core.games.service import Games
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Mention, Visibility
from samedeal.features.ghosts.store import DuelStore
from samedeal.model import view
from samedeal.model.career import Career, Duel
from samedeal.model.game import Game
from samedeal.model.result import verdict
from samedeal_protocol import answers

TAKERS_SHOWN = 20


@dataclass(kw_only=True)
class DuelResults:
    store: DuelStore
    games: Games
    players: PlayerStore
    careers: CareerStore
    visibility: Visibility
    clock: Clock

    async def record(self, game: Game) -> None:
        header = game.header
        if header.ghost:
            await self.store.note_racing(header.ghost, header.owner, is_racing=False)
        if header.kind in ("daily", "duel"):
            for ghost_id in await self.store.ghosts_of(header.id):
                await self._decide(game, ghost_id)

    async def takers(self, viewer: str, ghost: Game) -> tuple[int, list[answers.Taker]]:
        """How many have raced the ghost, and the best of them."""
        total, takers = await self.store.takers(ghost.header.id, TAKERS_SHOWN)
        mentions = {
            one: Mention(one.player, one.game, by_choice=viewer == ghost.header.owner) for one in takers
        }
        listed = await self.visibility.listed(viewer, mentions.values())
        accounts = await self.players.accounts(taker.player for taker in takers)
        shown: list[answers.Taker] = [
            {
                "player": view.player_view(accounts[taker.player]),
                "game": taker.game,
                "result": view.result_view(taker.result),
                "outcome": verdict(taker.result.score, ghost.result.score),
            }
            for taker in takers
            if mentions[taker] in listed
        ]
        return total - len(takers) + len(shown), shown

    async def past(self, viewer: str, player: str, career: Career) -> list[answers.PastDuel]:
        """An outcome tells of two games, so others get it only while both are known, and may be shown."""
        games = {
            duel: await self._games_in(duel, player, by_choice=viewer == player) for duel in career.duels
        }
        listed = await self.visibility.listed(viewer, set().union(*games.values()))
        accounts = await self.players.accounts(duel.rival for duel in career.duels)
        return [
            {
                "ghost": duel.ghost,
                "rival": view.player_view(accounts[duel.rival]),
                "outcome": duel.outcome,
                "as_ghost": duel.as_ghost,
                "at": duel.at,
            }
            for duel in career.duels
            if games[duel] <= listed and (viewer == player or all(mention.game for mention in games[duel]))
        ]

    async def _games_in(self, duel: Duel, player: str, by_choice: bool) -> set[Mention]:
        ghosts_owner, taker = (player, duel.rival) if duel.as_ghost else (duel.rival, player)
        claim = await self.store.claimed(taker, duel.ghost)
        return {
            Mention(ghosts_owner, duel.ghost, by_choice),
            Mention(taker, claim.id if claim else "", by_choice),
        }

    async def _decide(self, game: Game, ghost_id: str) -> None:
        ghost, taker = await self.games.find(ghost_id), game.header.owner
        if ghost is None or ghost.header.owner == taker or (await self.players.account(taker)).banned:
            return
        await self.store.add_taker(ghost_id, game)
        if not await self.players.exists(taker):  # deleted meanwhile
            await self.store.remove_taker(ghost_id, taker, game.header.id)
            return
        await self._add_to_career(game, ghost, ghost_id)
        await self._add_to_career(ghost, game, ghost_id)

    async def _add_to_career(self, mine: Game, theirs: Game, ghost_id: str) -> None:
        outcome, now = verdict(mine.result.score, theirs.result.score), self.clock.now()
        duel = Duel(now, ghost_id, theirs.header.owner, outcome, as_ghost=mine.header.id == ghost_id)
        mark = f"duel:{ghost_id}:{mine.header.id}:{theirs.header.id}"
        await self.careers.amend(mine.header.owner, mark, now, lambda career: career.after_duel(duel))
