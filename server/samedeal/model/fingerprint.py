"""Recognises a deal by its cards, whatever the order of its columns and whichever suit is which."""

from functools import lru_cache
from hashlib import sha256

from samedeal.model.header import Deal
from samedeal.rules.solitaire import Solitaire


@lru_cache(maxsize=256)
def fingerprint_of(rules: Solitaire, deal: Deal) -> str:
    """Suits are left out. The ranks alone have some 10^49 orders, so two real deals never share one."""
    piles = {
        name: "".join(card[0] for card in pile) for name, pile in rules.named(deal.position(rules)).items()
    }
    fixed = [piles.pop(name, "") for name in ("s", "w", *(name for name in rules.piles if name[0] in "fp"))]
    return sha256(" ".join([rules.game, *fixed, *sorted(piles.values())]).encode()).hexdigest()[:32]
