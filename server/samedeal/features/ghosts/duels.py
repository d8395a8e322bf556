"""A duel: one game, played later, on the deal of an ended one and against its ghost."""

from dataclasses import dataclass, replace

from samedeal.core.clock import Clock
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.service import Games
from samedeal.core.visibility import Visibility
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.ghosts.service import Ghosts
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.practice.service import Practice
from samedeal.model import secrecy, view
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

GHOSTS_PER_ATTEMPT = 20


@dataclass(kw_only=True)
class Duels:
    store: DuelStore
    ghosts: Ghosts
    results: DuelResults
    practice: Practice
    dailies: Dailies
    games: Games
    locks: DealLocks
    visibility: Visibility
    clock: Clock

    async def about(self, viewer: str, ghost_id: str) -> answers.Duel:
        ghost = await self._ghost(ghost_id)
        daily = ghost.header.deal.open_daily(self.clock.now(), self.clock.calendar)
        claim = await self.store.claimed(viewer, ghost_id)
        mine = await self.games.find(claim.id) if claim else None
        total, takers = await self.results.takers(viewer, ghost)
        return {
            "type": "duel",
            "ghost": await self.ghosts.ghost(ghost, "duel"),
            "rules": ghost.header.rules.options,
            "daily": daily.challenge if daily else None,
            "from_deal": ghost.header.is_timed_from_deal,
            "mine": view.game_view(mine, secrecy.PROGRESS, self.clock.now()) if mine else None,
            "total": total,
            "takers": takers,
        }

    async def start(self, player: str, ghost_id: str) -> Game:
        """Deals the player's one game against this ghost, or returns it."""
        ghost = await self._ghost(ghost_id)
        header = await self.store.claimed(player, ghost_id) or await self._propose(player, ghost)
        header = await self.store.claim(header, ghost_id, self.clock.now())
        was_dealt = header.ghost != ghost_id or await self.store.racing(ghost_id, [player])
        game = await self.games.store.get(header.id)
        if game is None:
            if was_dealt:  # and has expired, since a claim outlives an idle game
                raise Refusal.of("try_used")
            game = await self.games.begin(header)
        if game.ended:  # it was settled before it took on this ghost
            await self.results.record(game)
        elif header.ghost == ghost_id:
            await self.store.note_racing(ghost_id, player, is_racing=True)
        if await self.games.erasure.erase_if_orphaned(header):
            raise Refusal.of("signed_out")
        return game

    async def erase_game(self, owner: str, game_id: str) -> None:
        for ghost_id in await self.store.ghosts_of(game_id):
            if claim := await self.store.claimed(owner, ghost_id):
                await self.locks.release(claim)
        await self.store.erase(owner, game_id)

    async def games_of(self, player: str) -> list[str]:
        """Some are on no other list, since a claim outlives an idle game."""
        claims = [await self.store.claimed(player, ghost) for ghost in await self.store.taken.entries(player)]
        return [claim.id for claim in claims if claim]

    async def erase_claims(self, player: str) -> None:
        for ghost_id in await self.store.taken.entries(player):
            await self.store.erase_claim(player, ghost_id)
        await self.store.taken.erase(player)

    async def lock_deals_in_play(self) -> None:
        """Format 2 began with no locks on deals."""
        async for player, ghost_id in self.store.everyone_racing():
            if claim := await self.store.claimed(player, ghost_id):
                await self.locks.take(claim)

    async def _ghost(self, game_id: str) -> Game:
        ghost = await self.games.get(game_id)
        await self.visibility.check_is_over(ghost)
        return ghost

    async def _propose(self, player: str, ghost: Game) -> Header:
        rules, deal, from_deal = ghost.header.rules, ghost.header.deal, ghost.header.is_timed_from_deal
        if daily := deal.open_daily(self.clock.now(), self.clock.calendar):
            return await self._with_room(await self._attempt(player, daily, ghost))
        if under_way := (await self.visibility.locked_by(deal, [player])).get(player):
            # A second game on the deal would be a look at its cards, so the first takes on this ghost too.
            if under_way.kind != "duel" or (under_way.rules, under_way.from_deal) != (rules, from_deal):
                raise Refusal.of("deal_is_secret")
            return await self._with_room(under_way)
        game_id, deal = new_id(), replace(deal, chosen=False, daily=None)
        async with self.practice.room_for(player, game_id):
            return Header(
                game_id, player, rules, deal, self.clock.now(), ghost=ghost.header.id, from_deal=from_deal
            )

    async def _attempt(self, player: str, daily: Daily, ghost: Game) -> Header:
        """While the deal is secret, the only way to it is one's own ranked attempt."""
        if ghost.header.owner == player:
            raise Refusal.of("own_daily")
        if daily.date < self.clock.today() and not await self.dailies.claims.get(player, daily):
            raise Refusal.of("daily_not_closed")
        return (await self.dailies.attempt_at(player, daily)).header

    async def _with_room(self, header: Header) -> Header:
        if len(await self.store.ghosts_of(header.id)) >= GHOSTS_PER_ATTEMPT:
            raise Refusal.of("ghost_limit", limit=GHOSTS_PER_ATTEMPT)
        return header
