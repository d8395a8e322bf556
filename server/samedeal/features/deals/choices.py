"""From a request's choice of deal to the cards."""

from dataclasses import dataclass, replace
from functools import reduce

from samedeal.core.clock import Clock
from samedeal.core.games.replay import steps_not_undone
from samedeal.core.games.service import Games
from samedeal.core.visibility import Visibility
from samedeal.features.deals.supply import DealSupply
from samedeal.model.chosen_deals import chosen_deal
from samedeal.model.game import Game
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed
from samedeal.rules.position import Move
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice


@dataclass(kw_only=True)
class DealChoices:
    supply: DealSupply
    games: Games
    visibility: Visibility
    clock: Clock

    async def deal_for(self, player: str, rules: Solitaire, choice: DealChoice) -> Deal:
        if deal := chosen_deal(rules, choice, "deal."):
            return deal
        if choice.game:
            return await self._deal_again(player, rules, await self.games.get(choice.game))
        if choice.winnable or choice.difficulty:
            return await self.supply.winnable_deal(player, rules, choice.difficulty)
        return Deal(new_seed())

    async def opening(self, rules: Solitaire, choice: DealChoice) -> list[Move]:
        """The moves to begin after, for a choice that `deal_for` has allowed."""
        if not (choice.game and (choice.moves or choice.line)):
            return []
        game = await self.games.get(choice.game)
        moves = [move for _, move in await steps_not_undone(game)]
        if choice.moves > len(moves) - (game.status == "won"):
            raise Refusal.of("moves_past_the_end", moves=choice.moves).about("deal.moves")
        if rules.play != game.header.rules.play:
            raise Refusal.of("moves_need_same_rules").about("deal.moves")
        opening = moves[: choice.moves]
        position = reduce(rules.after, opening, game.header.deal.position(rules))
        for move in choice.line.lower().split():
            if rules.refusal(position, move) or rules.is_won(position := rules.after(position, move)):
                raise Refusal.of("line_not_legal", move=move[:20]).about("deal.line")
            opening.append(move)
        return opening

    async def _deal_again(self, player: str, rules: Solitaire, game: Game) -> Deal:
        header = game.header
        await self.visibility.check_may_deal_again(game, player)
        if header.rules.game != rules.game:
            raise Refusal.of("deal_of_other_game", game=header.rules.game).about("deal.game")
        deal = replace(
            header.deal, chosen=True, daily=header.deal.open_daily(self.clock.now(), self.clock.calendar)
        )
        return deal if rules.play == header.rules.play else replace(deal, winnable=False, difficulty=None)
