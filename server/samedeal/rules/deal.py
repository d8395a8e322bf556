"""From seed to deck. Published seeds must deal the same cards for ever."""

import unicodedata
from hashlib import sha256

from samedeal.rules.cards import DECK, Pile


def folded_seed(seed: str) -> str:
    """Seeds that fold to the same text deal the same cards."""
    return unicodedata.normalize("NFC", seed.strip()).casefold()


def shuffled(seed: str, deck: Pile = DECK) -> Pile:
    folded = folded_seed(seed)
    return tuple(sorted(deck, key=lambda card: sha256(f"{folded}:{card}".encode()).digest()))
