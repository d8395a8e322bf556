"""Reads the board text of PySolFC and Freecell Solver: a line for each column, bottom card first.

It also reads the digits of ShootMe's Klondike solvers, Solvitaire's JSON, and a deck that is listed in order.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.game_options import LAYOUTS
from samedeal_protocol.notation import read_card

SOLVITAIRE_COLUMNS = "tableau piles"
_LABEL = re.compile(r"([a-z -]*):(.*)", re.IGNORECASE)
_MUST_BE_EMPTY = re.compile(r"found(ation)?s?|decks?|(free)?cells?|fc|waste")
_STOCK = ("talon", "queue", "stock")
_IGNORED = ("numredeals", "readelsnum", "readealsnumber")  # Freecell Solver spells them so.
_NO_CARD = re.compile(r"-|\*|[CDHS]-0", re.IGNORECASE)
_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "<>[]\ufeff\ufe0f")
_RULE_OR_TITLE = re.compile(
    rf"[-=_*~ ]{{3,}}|(?:game|deal|board|{'|'.join(LAYOUTS)})\b(?!.*\b[atjqk][cdhs]\b)[a-z :.]*\d*",
    re.IGNORECASE,
)
_ARROWS = re.compile(r"==>|<==")
_DIGITS = re.compile(r"\d{100,}")
_DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
_KLONDIKE, _FREECELL, _FREECELL_BY_ROWS = [1, 2, 3, 4, 5, 6, 7], [7] * 4 + [6] * 4, [8] * 6 + [4]
_PLACES = 28
_WORD_OF_A_DECK = re.compile(r"(?:10|[2-9ATJQK])\s*[CDHS]|[^\s,;|/'\"()-]+", re.IGNORECASE)
_LABEL_IN_A_DECK = re.compile(r"\b([a-z]{3,}(?:[ -]?[a-z]{4,})?)[\s\d()]*:", re.IGNORECASE)
_PARTS_OF_A_DECK = {
    "places": ("places", "pyramid", "peaks", "tripeaks", "tableau", "board", "row"),
    "waste": ("waste",),
    "stock": (*_STOCK, "drawpile"),
    "deck": ("deck", "cards", "deal", "game"),
}


def lists_a_deck(game: object) -> bool:
    """Whether a game's text is its cards in order, and not a line for each column."""
    return "places" in LAYOUTS.get(str(game), ())


def read_text(text: str, game: object, first_line: int = 1) -> dict[str, list[str] | list[list[str]]]:
    return (_read_deck if lists_a_deck(game) else read_board)(text, first_line)


def _read_deck(text: str, first_line: int) -> dict[str, list[str] | list[list[str]]]:
    """The places, and then the stock. Labels may put the waste's card and the stock anywhere."""
    seen: dict[str, int] = {}
    parts = {name: list[str]() for name in ("places", "waste", "stock", "deck")}
    part = "places"
    for number, line in _lines(text, first_line):
        unlabelled, *labelled = _LABEL_IN_A_DECK.split(line)
        is_full = len(parts[part]) + len(parts["waste"]) == len(_DECK) - _PLACES and part == "stock"
        if is_full or (part == "waste" and parts[part]):
            part = "places"
        for label, cards in [(None, unlabelled), *zip(labelled[::2], labelled[1::2], strict=True)]:
            part = part if label is None else _part_called(label, number)
            parts[part] += [_card(word, number, seen) for word in _WORD_OF_A_DECK.findall(cards)]
    if len(seen) < len(_DECK):
        raise InvalidValue(
            "deck_lacks_cards", line=max(seen.values(), default=first_line), cards=_missing(seen)
        )
    # What is called the deck is the stock if there are places beside it, and otherwise everything.
    places, stock = (
        (parts["places"], parts["stock"] + parts["deck"])
        if parts["places"]
        else (parts["deck"], parts["stock"])
    )
    cut = len(places) if stock else _PLACES
    return {"places": places[:cut], "stock": parts["waste"] + places[cut:] + stock}


def cards_in(line: str) -> list[str]:
    """The words of a line of a deck, without its labels."""
    plain = _LABEL_IN_A_DECK.sub(" ", unicodedata.normalize("NFKC", line).partition("#")[0]).translate(_SUITS)
    return _WORD_OF_A_DECK.findall(plain.upper())


def _part_called(label: str, line: int) -> str:
    for part, names in _PARTS_OF_A_DECK.items():
        if re.sub("[ -]", "", label).lower() in names:
            return part
    raise InvalidValue("board_label", line=line, label=label[:20])


def _lines(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Each with its number, and without comments or titles."""
    plain = _ARROWS.sub(" ", unicodedata.normalize("NFKC", text)).translate(_SUITS)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", plain), first_line):
        if not is_rule_or_title(line):
            yield number, line.partition("#")[0].strip()


def read_board(text: str, first_line: int = 1) -> dict[str, list[str] | list[list[str]]]:
    """A layout: Klondike's if there is a talon, and else FreeCell's. The first fault is named by its line."""
    seen: dict[str, int] = {}
    columns: dict[int, list[str]] = {}
    stock = None
    for number, written in _lines(text, first_line):
        if is_in_digits(written):
            return _read_digits("".join(written.split()), number)
        labelled = _LABEL.fullmatch(written)
        label, rest = (re.sub("[ -]", "", labelled[1]).lower(), labelled[2]) if labelled else ("", written)
        words = rest.replace(",", " ").split()
        if label in _IGNORED:
            continue
        if _MUST_BE_EMPTY.fullmatch(label):
            if not all(map(_NO_CARD.fullmatch, words)):
                raise InvalidValue("board_in_play", line=number)
        elif label in _STOCK:
            stock = [*(stock or ()), *(_card(word, number, seen) for word in words)]
        elif label:
            raise InvalidValue("board_label", line=number, label=label[:20])
        elif words:
            columns[number] = [_card(word, number, seen) for word in words]

    tableau, sizes = list(columns.values()), [len(column) for column in columns.values()]
    if len(seen) == len(_DECK) and stock is None and max(len(sizes), *sizes) > len(_DECK) // 5:
        raise InvalidValue("deck_needs_game", line=min(columns))
    if stock is None and sizes == _FREECELL_BY_ROWS:
        return {"tableau": [[row[place] for row in tableau if place < len(row)] for place in range(8)]}
    if stock is not None and sizes == _KLONDIKE[::-1]:
        tableau.reverse()
    else:
        _check_columns(columns, _FREECELL if stock is None else _KLONDIKE, seen)
    if len(seen) < len(_DECK):
        raise InvalidValue("board_lacks_cards", cards=_missing(seen))
    return {"tableau": tableau} if stock is None else {"tableau": tableau, "stock": stock}


def read_solvitaire(deal: Mapping[str, Any]) -> dict[str, Any]:
    """Its stock lists the top card last."""
    for part in filter(_MUST_BE_EMPTY.fullmatch, deal):
        if isinstance(piles := deal[part], list) and any(piles):
            raise InvalidValue("solvitaire_in_play", part=part)
    tableau, stock = deal[SOLVITAIRE_COLUMNS], deal.get("stock")
    if not stock:
        return {"tableau": tableau}
    return {"tableau": tableau, "stock": stock[::-1] if isinstance(stock, list) else stock}


def is_rule_or_title(line: str) -> bool:
    """Such as `-=-=-` or `Game #1`."""
    return bool(_RULE_OR_TITLE.fullmatch(line.partition("#")[0].strip()))


def is_in_digits(line: str) -> bool:
    return bool(_DIGITS.fullmatch("".join(line.split())))


def _read_digits(digits: str, line: int) -> dict[str, list[str] | list[list[str]]]:
    """Each card is two digits of rank and one of suit. The columns come row by row, then the stock."""
    codes = {f"{index % 13 + 1:02}{index // 13 + 1}": card for index, card in enumerate(_DECK)}
    seen: dict[str, int] = {}
    words = (digits[start : start + 3] for start in range(0, len(digits), 3))
    cards = [_card(codes.get(word, word), line, seen) for word in words]
    if len(cards) != len(_DECK):
        raise InvalidValue("deck_size", count=len(cards))
    places = [column for row in range(7) for column in range(row, 7)]
    dealt = list(zip(places, cards, strict=False))
    tableau = [[card for place, card in dealt if place == column] for column in range(7)]
    return {"tableau": tableau, "stock": cards[len(places) :]}


def _card(word: str, line: int, seen: dict[str, int]) -> str:
    try:
        card = read_card(word)
    except InvalidValue:
        raise InvalidValue("board_card", line=line, value=word[:12]) from None
    if seen.get(card) == line:
        raise InvalidValue("board_card_twice", line=line, card=card)
    if card in seen:
        raise InvalidValue("board_repeats_card", line=line, card=card, first=seen[card])
    seen[card] = line
    return card


def _check_columns(columns: dict[int, list[str]], sizes: list[int], seen: dict[str, int]) -> None:
    if len(columns) != len(sizes):
        raise InvalidValue("board_columns", count=len(columns))
    for (line, column), size in zip(columns.items(), sizes, strict=True):
        if len(column) < size and len(seen) < len(_DECK):
            raise InvalidValue("board_column_short", line=line, needed=size, cards=_missing(seen))
        if len(column) != size:
            raise InvalidValue("board_column_size", line=line, count=len(column), needed=size)


def _missing(seen: dict[str, int]) -> str:
    return " ".join(card for card in _DECK if card not in seen)
