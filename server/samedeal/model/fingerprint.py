"""Recognises a deal by its cards, whatever the order of its columns and whichever suit is which."""

from functools import lru_cache
from hashlib import sha256

from samedeal.model.header import Deal
from samedeal.rules.cards import Pile
from samedeal.rules.position import T1, Position
from samedeal.rules.solitaire import Solitaire


@lru_cache(maxsize=256)
def fingerprint_of(rules: Solitaire, deal: Deal) -> str:
    """Suits are left out. The ranks alone have some 10^49 orders, so two real deals never share one."""
    ranks = " ".join(map(_ranks, _piles_in_order(deal.position(rules))))
    return sha256(f"{rules.game} {ranks}".encode()).hexdigest()[:32]


def _piles_in_order(start: Position) -> list[Pile]:
    return [*start.piles[:T1], *sorted(start.piles[T1:], key=_ranks)]


def _ranks(pile: Pile) -> str:
    return "".join(card[0] for card in pile)
