"""The deals that a player names outright: by a seed, by its cards, or by another program's number."""

from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random import MTRandom
from pysol_cards.random_base import RandomBase

from samedeal.model.header import Deal
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice, game_of_layout

_SHUFFLES = {"microsoft": RandomBase.DEALS_MS, "pysol": RandomBase.DEALS_PYSOLFC}


_FIRST_NEW_PYSOL_DEAL = 32_000


class _NumberedGame(PySolGame):  # type: ignore[misc]
    def deal(self) -> None:
        """PySolFC shuffles this one number with its new generator, and pysol_cards with the old."""
        if (self.which_deals, self.game_num) == (RandomBase.DEALS_PYSOLFC, _FIRST_NEW_PYSOL_DEAL):
            self.new_cards(MTRandom(self.game_num).shuffle(createCards(1))[::-1])
        else:
            super().deal()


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
    if layout is None:
        return None
    if game_of_layout(layout) != rules.game:
        raise Refusal.of("layout_of_other_game", game=rules.game).about(field + "layout")
    return Deal(deck=tuple(layout.deck()), chosen=True, numbered=numbered)
