"""The rules that a player chooses, and the deals that they name: by seed, by cards or by number."""

from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random import MTRandom
from pysol_cards.random_base import RandomBase

from samedeal.games import GAMES, rules_from
from samedeal.model.header import Deal
from samedeal.rules import layouts
from samedeal.rules.cards import Pile
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Layout, Solitaire
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice, Options

_SHUFFLES = {"microsoft": RandomBase.DEALS_MS, "pysol": RandomBase.DEALS_PYSOLFC}


_FIRST_NEW_PYSOL_DEAL = 32_000


class _NumberedGame(PySolGame):  # type: ignore[misc]
    def deal(self) -> None:
        """PySolFC shuffles this one number with its new generator, and pysol_cards with the old."""
        if (self.which_deals, self.game_num) == (RandomBase.DEALS_PYSOLFC, _FIRST_NEW_PYSOL_DEAL):
            self.new_cards(MTRandom(self.game_num).shuffle(createCards(1))[::-1])
        else:
            super().deal()


def rules_for(options: Options, default_undo: str, field: str = "rules") -> Solitaire:
    rules = rules_from(options.model_dump() | {"undo": options.undo or default_undo})
    if fault := rules.fault_in_options():
        refusal = Refusal.of(fault.reason, **fault.params)
        raise refusal.about(field) if field else refusal
    return rules


def chosen_deal(rules: Solitaire, choice: DealChoice, field: str = "") -> Deal | None:
    """None if `choice` names none. `field` goes before the names in an error."""
    if choice.seed is not None:
        return Deal(choice.seed, chosen=True)
    layout, numbered = choice.layout, None
    for numbering, shuffle in _SHUFFLES.items():
        if number := getattr(choice, numbering):
            if numbering not in rules.numberings:
                raise Refusal.of("not_numbered", game=rules.title).about(field + numbering)
            board = _NumberedGame(rules.game, number, shuffle).calc_layout_string(CardRenderer(True))
            layout, numbered = DealChoice(layout=board).layout, f"{numbering} {number}"
    return (
        None if layout is None else Deal(deck=deck_of(rules, layout, field), chosen=True, numbered=numbered)
    )


def deck_of(rules: Solitaire, layout: Layout, field: str = "") -> Pile:
    if (fault := layouts.fault_in(rules, layout)) is None:
        return layouts.deck_of(rules, layout)
    if any(layouts.fault_in(game(), layout) is None for game in GAMES.values() if game.game != rules.game):
        fault = Reason.of("layout_of_other_game", game=rules.game)
    place = f"{field}layout" + (f".{fault.params.pop('part')}"[:41] if "part" in fault.params else "")
    raise Refusal.of(fault.reason, **fault.params).about(place)


def check_has_solver(rules: Solitaire) -> None:
    if not rules.has_solver:
        raise Refusal.of("no_solver", game=rules.title)
