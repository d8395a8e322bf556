"""From a request's options and choice of deal to rules and cards."""

from dataclasses import replace

from samedeal.model.game import Game
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed
from samedeal.rules.position import Move
from samedeal.rules.solitaire import Solitaire
from samedeal.services.base import Service
from samedeal.services.dealer import Dealer
from samedeal.services.viewing import Viewing
from samedeal.store.games import steps_not_undone
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice, game_of_layout


class Dealing(Service):
    def __init__(self, viewing: Viewing, dealer: Dealer) -> None:
        super().__init__(viewing)
        self._viewing = viewing
        self.dealer = dealer

    async def deal_for(self, player: str, rules: Solitaire, choice: DealChoice) -> Deal:
        if choice.seed is not None:
            return Deal(choice.seed, chosen=True)
        if choice.layout:
            if game_of_layout(choice.layout) != rules.game:
                raise Refusal("bad_message", f"deal.layout: this is not a {rules.game} layout")
            return Deal(deck=tuple(choice.layout.deck()), chosen=True)
        if choice.game:
            return await self._deal_again(player, rules, await self.game(choice.game))
        if choice.winnable or choice.difficulty:
            return await self.dealer.winnable_deal(player, rules, choice.difficulty)
        return Deal(new_seed())

    async def opening(self, rules: Solitaire, choice: DealChoice) -> list[Move]:
        """The moves to begin after, for a choice that `deal_for` has allowed."""
        if not (choice.game and choice.moves):
            return []
        game = await self.game(choice.game)
        moves = [move for _, move in await steps_not_undone(game)]
        if choice.moves > len(moves) - (game.status == "won"):
            raise Refusal("bad_message", f"deal.moves: that game cannot go on from move {choice.moves}")
        if rules.play != game.header.rules.play:
            raise Refusal("bad_message", "deal.moves: going on from a move needs that game's rules")
        return moves[: choice.moves]

    async def _deal_again(self, player: str, rules: Solitaire, game: Game) -> Deal:
        header = game.header
        if not game.ended:
            raise Refusal("not_allowed", "That game has not ended, so its deal is still secret.")
        if await self.is_race_running(game):
            raise Refusal("not_allowed", "That game's race is still running.")
        if not (await self._viewing.sight(game, player)).table:
            raise Refusal("not_allowed", "That deal is still secret from you. End your own try at it first.")
        if header.rules.game != rules.game:
            raise Refusal("bad_message", f"deal.game: that is a {header.rules.game} deal")
        deal = replace(header.deal, chosen=True, daily=header.deal.open_daily(self.clock.now()))
        return deal if rules.play == header.rules.play else replace(deal, winnable=False, difficulty=None)
