"""From a request's choice of deal to the cards."""

from dataclasses import replace
from functools import reduce

from samedeal.core.clock import Clock
from samedeal.core.games.replay import as_it_stood, steps_not_undone
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.supply import DealSupply
from samedeal.model import log
from samedeal.model.chosen_deals import chosen_deal
from samedeal.model.daily import Daily
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.game import Game
from samedeal.model.header import Deal, Opening
from samedeal.model.ids import new_seed
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice


class DealChoices(Service):
    supply: DealSupply
    games: Games
    settlement: Settlement
    visibility: Visibility
    clock: Clock
    daily_seeds: DailySeedStore

    async def deal_for(self, player: str, rules: Solitaire, choice: DealChoice) -> Deal:
        if deal := chosen_deal(rules, choice, "deal."):
            return (
                await self._recognised(rules, deal) if deal.deck else deal
            )  # Nobody can guess a secret seed.
        if choice.game:
            return await self._deal_again(player, rules, await self.games.get(choice.game))
        if choice.winnable or choice.difficulty:
            return await self.supply.winnable_deal(player, rules, choice.difficulty)
        return Deal(new_seed())

    async def opening(self, player: str, rules: Solitaire, choice: DealChoice) -> Opening:
        """What a new game takes over from an earlier one, for a choice that `deal_for` has allowed."""
        if not choice.game:
            return Opening()
        earlier = await self.games.get(choice.game)
        opening = await self._moves_from(earlier, rules, choice) if choice.goes_on else Opening()
        if choice.line.strip():
            return opening
        return opening._replace(retries=await self._retried_daily(player, rules, earlier))

    async def _moves_from(self, whole: Game, rules: Solitaire, choice: DealChoice) -> Opening:
        if rules.play != whole.header.rules.play:
            raise Refusal.of("moves_need_same_rules").about("deal.moves")
        game = (
            whole
            if choice.seq is None
            else await as_it_stood(whole, lambda step: step.seq > (choice.seq or 0))
        )
        steps = await steps_not_undone(game)
        count = choice.moves if choice.seq is None else len(steps)
        events = list(game.timed_events())
        moves = [(move, events[before.seq][1]) for before, move in steps[:count]]
        position = reduce(rules.after, (move for move, _ in moves), game.header.deal.position(rules))
        if count > len(steps) or (choice.seq or 0) > whole.seq or rules.is_won(position):
            field = "deal.moves" if choice.seq is None else "deal.seq"
            raise Refusal.of("moves_past_the_end", moves=choice.seq or count).about(field)
        # From its last position, the clock goes on from when the player left it.
        times = [at for event, at in events if event != log.TIMEOUT] if count == len(steps) else []
        elapsed_ms = max([0, *times, *(at for _, at in moves)])
        for move in choice.line.lower().split():
            if rules.refusal(position, move) or rules.is_won(position := rules.after(position, move)):
                raise Refusal.of("line_not_legal", move=move[:20]).about("deal.line")
            moves.append((move, elapsed_ms))
        return Opening(moves, elapsed_ms, whole.header.hinted)

    async def _retried_daily(self, player: str, rules: Solitaire, earlier: Game) -> Daily | None:
        """If `earlier` is the player's own attempt, or a game that went back into it, that daily."""
        header, daily = earlier.header, earlier.header.daily or earlier.header.retries
        if (
            not daily
            or earlier.status == "won"
            or header.owner != player
            or header.hinted
            or rules.play != daily.rules.play
        ):
            return None
        await self.settlement.record(earlier)  # A win will be noted on the attempt's row.
        return daily

    async def _recognised(self, rules: Solitaire, deal: Deal) -> Deal:
        """A pasted deal keeps the secrecy of any ranked one with the same cards."""
        if daily := await self.daily_seeds.open_with(fingerprint_of(rules, deal)):
            return replace(deal, daily=daily)
        return replace(deal, is_twin=await self.visibility.is_ranked_now(rules, deal))

    async def _deal_again(self, player: str, rules: Solitaire, game: Game) -> Deal:
        header = game.header
        await self.visibility.check_may_deal_again(game, player)
        if header.rules.game != rules.game:
            raise Refusal.of("deal_of_other_game", game=header.rules.game).about("deal.game")
        deal = replace(
            header.deal, chosen=True, daily=header.deal.open_daily(self.clock.now(), self.clock.calendar)
        )
        return deal if rules.play == header.rules.play else replace(deal, winnable=False, difficulty=None)
