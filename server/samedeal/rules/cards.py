"""Cards. One is known by its face, such as `TD`, and each further copy of a face by a number after that."""

from collections.abc import Iterable
from itertools import count

Card = str
Pile = tuple[Card, ...]
CardSet = int  # one bit for each card

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
FACE_DOWN = "??"
MOST_COPIES = 8

DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def identified(written: Iterable[str]) -> Pile:
    """Tells cards with one face apart, as in `7S`, `7S2`, `7S3`. `identified(2 * DECK)` is two decks."""
    copies = {face: count(1) for face in DECK}
    return tuple(f"{face}{next(copies[face])}".removesuffix("1") for face in written)


def faces(cards: Iterable[Card]) -> Pile:
    """What a player sees of them. No message tells twins apart."""
    return tuple(card[:2] for card in cards)


_ALL = identified(MOST_COPIES * DECK)
RANK = {card: RANKS.index(card[0]) + 1 for card in _ALL}
SUIT = {card: SUITS.index(card[1]) for card in _ALL}
IS_RED = {card: card[1] in "DH" for card in _ALL}
BIT: dict[Card, CardSet] = {card: 1 << index for index, card in enumerate(_ALL)}


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(map(BIT.__getitem__, cards))
