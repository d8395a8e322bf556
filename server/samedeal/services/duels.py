"""A duel: one game, played later, on the deal of an ended one and against its ghost."""

import asyncio
from dataclasses import replace

from samedeal.model import secrecy, view
from samedeal.model.daily import DAY_MS, Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.model.result import verdict
from samedeal.services.base import Service
from samedeal.services.daily import Dailies
from samedeal.services.ghosts import WORTH_RACING, Ghosts
from samedeal.services.play import Play
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

TAKERS_SHOWN = 20
GHOSTS_PER_ATTEMPT = 20


class Duels(Service):
    def __init__(self, ghosts: Ghosts, play: Play, dailies: Dailies) -> None:
        super().__init__(play)
        self._ghosts = ghosts
        self._play = play
        self._dailies = dailies

    async def about(self, viewer: str, ghost_id: str) -> answers.Duel:
        ghost = await self._ghost(ghost_id)
        daily = ghost.header.deal.open_daily(self.clock.now())
        claim = await self.store.duels.claimed(viewer, ghost_id)
        mine = await self.find_game(claim.id) if claim else None
        total, takers = await self.store.duels.takers(ghost_id, TAKERS_SHOWN)
        accounts = await self.store.players.accounts(taker.player for taker in takers)
        return {
            "type": "duel",
            "ghost": await self._ghosts.ghost(ghost, "duel"),
            "rules": ghost.header.rules.options,
            "daily": daily.challenge if daily else None,
            "mine": view.game_view(mine, secrecy.PROGRESS, self.clock.now()) if mine else None,
            "total": total,
            "takers": [
                {
                    "player": view.player_view(accounts[taker.player]),
                    "game": taker.game,
                    "result": view.result_view(taker.result),
                    "outcome": verdict(taker.result.score, ghost.result.score),
                }
                for taker in takers
                if not accounts[taker.player].banned
            ],
        }

    async def start(self, player: str, ghost_id: str) -> Game:
        """Deals the player's one game against this ghost, or returns it."""
        ghost, duels = await self._ghost(ghost_id), self.store.duels
        header = await duels.claimed(player, ghost_id)
        if header is None and (daily := ghost.header.deal.open_daily(self.clock.now())):
            header = await self._attempt(player, daily, ghost)
        elif header is None:
            deal = replace(ghost.header.deal, chosen=False, daily=None)
            header = Header(new_id(), player, ghost.header.rules, deal, self.clock.now(), ghost=ghost_id)
            await self._play.make_room_for(header)
        header = await duels.claim(header, ghost_id)
        if header.ghost:
            await duels.note_racing(ghost_id, player, is_racing=True)
        game = await self._play.begin(header)
        if game.ended:  # it was settled before this asking
            await self._ghosts.settle(game)
        return game

    async def find(self, player: str, challenge: ChallengeName) -> answers.Duel:
        """The newest game of a stranger's whose deal the player has not met."""
        for candidates in (self.store.duels.spares, self._past_dailies):
            for ghost_id in await candidates(challenge):
                ghost = await self.store.games.get(ghost_id)
                if ghost and await self._is_new_to(player, ghost):
                    return await self.about(player, ghost_id)
        raise Refusal("not_found", "There is no ghost for you to race yet.")

    async def _past_dailies(self, challenge: ChallengeName) -> list[str]:
        days = [Daily.at(challenge, self.clock.now() - back * DAY_MS) for back in range(1, 8)]
        pages = await asyncio.gather(
            *(self.store.boards.page(daily, "", offset=0, limit=3) for daily in days)
        )
        return [row.game for page in pages for row in page.rows if row.result.home >= WORTH_RACING]

    async def _is_new_to(self, player: str, ghost: Game) -> bool:
        header, store = ghost.header, self.store
        if (
            header.owner == player
            or ghost.header.deal.open_daily(self.clock.now())
            or await store.duels.claimed(player, header.id)
        ):
            return False
        if header.deal.daily and await store.histories.get(player, header.deal.daily):
            return False
        state = await store.races.get(header.race) if header.race else None
        if state and (state.race.status != "finished" or player in state.race.seats):
            return False
        owner = await store.players.account(header.owner)
        return owner.is_ranked and owner.is_on_show

    async def _ghost(self, game_id: str) -> Game:
        ghost = await self.game(game_id)
        if not ghost.ended:
            raise Refusal("not_allowed", "That game has not ended, so it has no ghost yet.")
        if await self.is_race_running(ghost):
            raise Refusal("not_allowed", "That game's race is still running. Try again when it is over.")
        return ghost

    async def _attempt(self, player: str, daily: Daily, ghost: Game) -> Header:
        """While the deal is secret, the only way to it is one's own ranked attempt."""
        if ghost.header.owner == player:
            raise Refusal("not_allowed", "This is your own daily. Send its link to a friend.")
        header = await self.store.dailies.attempt(player, daily)
        if header is None:
            if self.clock.now() >= daily.next_at:
                raise Refusal("not_allowed", "That is yesterday's daily. It opens to everyone at 01:00 UTC.")
            header = (await self._dailies.attempt_at(player, daily)).header
        if len(await self.store.duels.ghosts_of(header.id)) >= GHOSTS_PER_ATTEMPT:
            raise Refusal("not_allowed", f"One attempt can take on {GHOSTS_PER_ATTEMPT} ghosts.")
        return header
