"""From a request's options and choice of deal to rules and cards."""

from dataclasses import replace

from samedeal.model.daily import Daily
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed
from samedeal.rules import rules_from
from samedeal.rules.solitaire import Solitaire
from samedeal.services.viewing import Viewing
from samedeal.store.store import Store
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice, Options, game_of_layout


def rules_for(options: Options, default_undo: str) -> Solitaire:
    return rules_from(options.model_dump() | {"undo": options.undo or default_undo})


async def daily_deal(store: Store, daily: Daily) -> Deal:
    return Deal(await store.dailies.seed_or(daily, new_seed()), daily=daily)


async def deal_for(viewing: Viewing, player: str, rules: Solitaire, choice: DealChoice | None) -> Deal:
    if choice and choice.seed is not None:
        return Deal(choice.seed, chosen=True)
    if choice and choice.layout:
        if game_of_layout(choice.layout) != rules.game:
            raise Refusal("bad_message", f"deal.layout: this is not a {rules.game} layout")
        return Deal(deck=tuple(choice.layout.deck()), chosen=True)
    if choice and choice.game:
        return await _deal_again(viewing, player, rules, choice.game)
    return Deal(new_seed())


async def _deal_again(viewing: Viewing, player: str, rules: Solitaire, game_id: str) -> Deal:
    game = await viewing.game(game_id)
    header = game.header
    if not game.ended:
        raise Refusal("not_allowed", "That game has not ended, so its deal is still secret.")
    race = await viewing.store.races.get(header.race) if header.race else None
    if race and race.race.status != "finished":
        raise Refusal("not_allowed", "That game's race is still running.")
    if not (await viewing.sight(game, player)).table:
        raise Refusal("not_allowed", "That deal is a daily. End your own attempt at it first.")
    if header.rules.game != rules.game:
        raise Refusal("bad_message", f"deal.game: that is a {header.rules.game} deal")
    daily = header.deal.daily
    still_secret = daily is not None and viewing.clock.now() < daily.closes_at
    return replace(header.deal, chosen=True, daily=daily if still_secret else None)
