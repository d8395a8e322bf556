"""From seed to deck. Published seeds must deal the same cards for ever."""

import unicodedata
from hashlib import sha256

from samedeal.rules.cards import DECK, Pile


def shuffled(seed: str) -> Pile:
    folded = unicodedata.normalize("NFC", seed.strip()).casefold()
    return tuple(sorted(DECK, key=lambda card: sha256(f"{folded}:{card}".encode()).digest()))
