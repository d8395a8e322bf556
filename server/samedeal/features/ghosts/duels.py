"""A duel: one game, played later, on the deal of an ended one and against its ghost."""

from dataclasses import dataclass, replace
from functools import partial

from samedeal.core.clock import Clock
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
    visibility: Visibility
    clock: Clock

    async def about(self, viewer: str, ghost_id: str) -> answers.Duel:
        ghost = await self._ghost(ghost_id)
        daily = ghost.header.deal.open_daily(self.clock.now(), self.clock.calendar)
        claim = await self.store.claimed(viewer, ghost_id)
        mine = await self.games.find(claim) if claim else None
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
        game_id = await self.store.claimed(player, ghost_id) or await self._claim(player, ghost)
        game = await self.games.find(game_id)
        if game is None:  # It was left without a move, and has expired.
            raise Refusal.of("try_used")
        if game.ended:  # It may have been settled before it took on this ghost.
            await self.games.settlement.record(game)
            await self.results.record([game], ghost.header.owner)
        return game

    async def release_locks(self, player: str) -> None:
        """A duel that expired without a move is on no list, and its lock would outlast its player."""
        games = await self.store.undecided_of(player)
        for ghost_id, (ghost, _) in (await self.games.store.past.records(games)).items():
            duel = replace(ghost, id=games[ghost_id], owner=player, kind="duel")
            self.games.settlement.database.after_commit(partial(self.games.locks.release, duel))

    async def _claim(self, player: str, ghost: Game) -> str:
        """The game comes first, so that a claim always has one. After a crash, its lock leads to it."""
        await self.games.settlement.record(ghost)
        header = await self._propose(player, ghost)
        claimed = await self.store.claim(player, ghost.header.id, header.id)
        if claimed != header.id and header.ghost == ghost.header.id:  # Another tab was quicker.
            await self.games.settlement.close(Game.dealt(header), is_erased=True)
        return claimed

    async def _ghost(self, game_id: str) -> Game:
        ghost = await self.games.get(game_id)
        await self.visibility.check_may_be_raced(ghost)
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
            header = Header(
                game_id,
                player,
                rules,
                deal,
                self.clock.now(),
                "duel",
                ghost=ghost.header.id,
                from_deal=from_deal,
            )
            return (await self.games.begin(header)).header

    async def _attempt(self, player: str, daily: Daily, ghost: Game) -> Header:
        """While the deal is secret, the only way to it is one's own ranked attempt."""
        if ghost.header.owner == player:
            raise Refusal.of("own_daily")
        if daily.date < self.clock.today() and not await self.dailies.has_begun(player, daily):
            raise Refusal.of("daily_not_closed")
        return (await self.dailies.attempt_at(player, daily)).header

    async def _with_room(self, header: Header) -> Header:
        if len(await self.store.ghosts_of(header.id)) >= GHOSTS_PER_ATTEMPT:
            raise Refusal.of("ghost_limit", limit=GHOSTS_PER_ATTEMPT)
        return header
