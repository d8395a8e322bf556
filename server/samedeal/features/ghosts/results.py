"""Who won each duel, for the ghost's page and for both players' lists."""

from collections.abc import Sequence
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.ghosts.store import DuelStore, Undecided
from samedeal.model import view
from samedeal.model.career import Career, Duel
from samedeal.model.game import Game
from samedeal.model.result import verdict
from samedeal.store.database import Database
from samedeal_protocol import answers

TAKERS_SHOWN = 20


class DuelResults(Service):
    store: DuelStore
    database: Database
    players: PlayerStore
    careers: CareerStore
    visibility: Visibility
    clock: Clock
    past_games: PastGames

    async def record(self, ended: Sequence[Game], *rivals: str) -> None:
        """Outside a settlement, name the ghosts' owners, whose careers change too."""
        games = {game.header.id: game for game in ended if game.header.daily or game.header.ghost}
        if games:
            async with self.database.transaction(*(game.header.owner for game in games.values()), *rivals):
                for header in (game.header for game in games.values()):
                    if header.ghost:
                        await self.store.claim_if_unclaimed(header.owner, header.ghost, header.id)
                for duel in await self.store.undecided(games):
                    await self._decide(games[duel.game], duel)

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
        sides = {
            duel: (player, duel.rival) if duel.as_ghost else (duel.rival, player) for duel in career.duels
        }
        claims = await self.store.claims([(taker, duel.ghost) for duel, (_, taker) in sides.items()])
        games = {
            duel: {
                Mention(ghosts_owner, duel.ghost, by_choice=viewer == player),
                Mention(taker, claims.get((taker, duel.ghost), ""), by_choice=viewer == player),
            }
            for duel, (ghosts_owner, taker) in sides.items()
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

    async def _decide(self, game: Game, duel: Undecided) -> None:
        taker, mine, theirs, now = (
            game.header.owner,
            game.result.score,
            duel.ghosts_result.score,
            self.clock.now(),
        )
        if duel.ghosts_owner == taker or (await self.players.account(taker)).banned:
            return
        await self.store.note_decided(duel)
        rival = duel.ghosts_owner or (await self.past_games.records([duel.ghost]))[duel.ghost][0].owner
        sides = {
            taker: Duel(now, duel.ghost, rival, verdict(mine, theirs), as_ghost=False),
            rival: Duel(now, duel.ghost, taker, verdict(theirs, mine), as_ghost=True),
        }
        await self.careers.amend_each(
            (one, partial(Career.after_duel, duel=side)) for one, side in sides.items()
        )
