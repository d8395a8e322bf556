"""Cards are their own notation ("TD"), so a snapshot needs no conversion. Facts come from tables."""

from collections.abc import Iterable

Card = str
Pile = tuple[Card, ...]
CardSet = int  # one bit for each card

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
FACE_DOWN = "??"

DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}
BIT: dict[Card, CardSet] = {card: 1 << index for index, card in enumerate(DECK)}

RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(map(BIT.__getitem__, cards))


def a_rank(rank: int, colour: str = "") -> str:
    """A rank in a sentence: "an ace", "a red 7"."""
    words = f"{colour} {RANK_NAMES[rank - 1]}".strip()
    return f"an {words}" if words[0] in "a8" else f"a {words}"
