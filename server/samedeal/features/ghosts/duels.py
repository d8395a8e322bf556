"""A duel: one game, played later, on the deal of an ended one and against its ghost."""

from dataclasses import replace
from functools import partial

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.ghosts.service import Ghosts
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.ghosts.suggestions import GhostSuggestions
from samedeal.features.practice.service import Practice
from samedeal.model import secrecy, view
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

GHOSTS_PER_ATTEMPT = 20


class Duels(Service):
    store: DuelStore
    ghosts: Ghosts
    results: DuelResults
    practice: Practice
    dailies: Dailies
    suggestions: GhostSuggestions
    games: Games
    feeds: GameFeeds
    visibility: Visibility
    clock: Clock
    settlement: Settlement
    past_games: PastGames
    database: Database
    locks: DealLocks

    @handles(cost=10)
    async def duel(self, caller: Caller, request: requests.Duel) -> answers.Duel:
        return await self._about(caller.player, request.game)

    @handles(cost=20)
    async def duel_find(self, caller: Caller, request: requests.DuelFind) -> answers.Duel:
        return await self._about(caller.player, await self.suggestions.find(caller.player, request.challenge))

    async def _about(self, viewer: str, ghost_id: str) -> answers.Duel:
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

    @handles(cost=5)
    async def duel_start(self, caller: Caller, request: requests.DuelStart) -> answers.Game:
        """Deals the player's one game against this ghost, or returns it."""
        player, ghost = caller.player, await self._ghost(request.game)
        game_id = await self.store.claimed(player, request.game) or await self._claim(player, ghost)
        game = await self.games.find(game_id)
        if game is None:  # It was left without a move, and has expired.
            raise Refusal.of("try_used")
        if game.ended:  # It may have been settled before it took on this ghost.
            await self.settlement.record(game)
            await self.results.record([game], ghost.header.owner)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def release_locks(self, player: str) -> None:
        """A duel that expired without a move is on no list, and its lock would outlast its player."""
        games = await self.store.undecided_of(player)
        for ghost_id, (ghost, _) in (await self.past_games.records(games)).items():
            duel = replace(ghost, id=games[ghost_id], owner=player, kind="duel", race=None)
            self.database.after_commit(partial(self.locks.release, duel))

    async def _claim(self, player: str, ghost: Game) -> str:
        """The game comes first, so that a claim always has one. After a crash, its lock leads to it."""
        await self.settlement.record(ghost)
        header = await self._propose(player, ghost)
        claimed = await self.store.claim(player, ghost.header.id, header.id)
        if claimed != header.id and header.ghost == ghost.header.id:  # Another tab was quicker.
            await self.settlement.close(Game.dealt(header), is_erased=True)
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
            if not under_way.is_later_try or (under_way.rules, under_way.from_deal) != (rules, from_deal):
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
