"""Splits a file of deals, as people have them: JSON Lines, a JSON array or object, or board text.

It reads as it goes, so a file of any length takes the same memory.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TextIO

from samedeal.app.files import check_is_text
from samedeal.games import GAMES
from samedeal.rules.cards import DECK
from samedeal.rules.places import PLACES
from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_protocol.boards import cards_in, is_in_digits, is_rule_or_title, lists_a_deck, read_text
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.notation import plain_text
from samedeal_protocol.options import game_of_layout

_LONGEST_LINE = 16 * MAX_FRAME_BYTES
_COMMENTS = ("#", "//", "```")
_BEGINS_JSON = re.compile(r"\{|\[(?!\w\w\w?\])")  # and not a face-down card
_BEGINS_A_DECK = re.compile(r"\[\W*(10|\w)\w\W")
_CARD = re.compile(r"(?:10|[2-9ATJQK])[CDHS♣♦♥♠]", re.IGNORECASE)
_LINES_IN_ONE_BOARD = 13  # at most, without the blank ones
_LINES_THAT_SHOW_THE_FORM = 200
_SIGN = re.compile(r"[^\s\ufeff]")


class Entry(NamedTuple):
    place: str
    """Such as `line 3`, to go before an error that does not say where it is."""
    json: str = ""
    fault: str = ""


def entries_in(source: TextIO, draw: int = 1, game: str | None = None) -> Iterator[Entry]:
    """`draw` and `game` are for text, which has no options of its own."""
    pieces: Iterator[str] = iter(lambda: source.readline(_LONGEST_LINE + 1), "")
    head: list[str] = []
    for piece in pieces:
        head.append(piece)
        # A whole object on the first line settles it, so a program that pipes deals in gets each answer.
        if len(head) == _LINES_THAT_SHOW_THE_FORM or _is_one_object(head[0].lstrip("\ufeff").strip()):
            break
    written, pieces = [line for _, line in _lines(head)], chain(head, pieces)
    first = next(filter(_BEGINS_JSON.match, written), None)
    if lists_a_deck(game) and (first is None or _BEGINS_A_DECK.match(first)):
        return (_board(number, deck, draw, game) for number, deck in _decks(_lines(pieces)))
    if first is None:
        is_one_board = sum(not _is_remark(line) for line in written) <= _LINES_IN_ONE_BOARD
        is_one_board &= not any(map(is_in_digits, written))
        is_one_board &= len(head) < _LINES_THAT_SHOW_THE_FORM
        return (_board(number, board, draw, game) for number, board in _boards(_lines(pieces), is_one_board))
    objects = sum(map(_is_one_object, written))
    if first.startswith("["):
        has_one_on_each_line = objects > 0 and first.endswith("]")
    else:  # Its first line may be a faulty one.
        has_one_on_each_line = first.endswith("}") or 2 * objects >= len(written) or len(written) == 1
    if has_one_on_each_line:
        return (_checked(f"line {number}", line) for number, line in _lines(pieces))
    return _JsonValues(pieces).entries()


def _is_remark(line: str) -> bool:
    return line.startswith(_COMMENTS) or is_rule_or_title(line)


def _is_one_object(line: str) -> bool:
    return line.startswith("{") and line.endswith("}")


def _lines(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Of one that is too long, only the start."""
    number, begins_line = 0, True
    for piece in pieces:
        number += begins_line
        if begins_line and (line := piece.lstrip("\ufeff").strip()):
            yield number, line if piece.endswith("\n") or len(piece) <= _LONGEST_LINE else piece
        begins_line = piece.endswith("\n")


def _checked(place: str, text: str) -> Entry:
    try:
        if len(text) > _LONGEST_LINE:
            raise Refusal.of("line_too_long", limit=_LONGEST_LINE)
        check_is_text(text)
    except Refusal as refusal:
        return Entry(place, fault=f"{place}: {refusal.message}")
    return Entry(place, text)


class _JsonValues:
    """Arrays and objects, one after another. Nothing after a fault of syntax can be trusted."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text, self._at = "", 0
        self._lines_dropped = self._columns_dropped = self._count = 0

    def entries(self) -> Iterator[Entry]:
        try:
            while self._next_sign():
                yield from self._items() if self._takes("[") else [self._value()]
        except (ValueError, RecursionError) as error:
            line, problem = 1, "it is too deep or too long"
            if isinstance(error, json.JSONDecodeError):
                column = error.colno + (self._columns_dropped if error.lineno == 1 else 0)
                line, problem = error.lineno, f"{error.msg} at column {column}"
            place = f"line {self._lines_dropped + line}"
            yield Entry(place, fault=f"{place}: {Refusal.of('not_json', problem=problem).message}")

    def _items(self) -> Iterator[Entry]:
        while not self._takes("]"):
            yield self._value()
            if not self._takes(",") and self._next_sign() != "]":
                raise json.JSONDecodeError("Expecting ',' delimiter", self._text, self._at)

    def _value(self) -> Entry:
        self._next_sign()
        value, self._at = json.JSONDecoder().raw_decode(self._text, self._at)
        self._count += 1
        return _checked(f"deal {self._count}", json.dumps(value, ensure_ascii=False))

    def _takes(self, sign: str) -> bool:
        is_next = self._next_sign() == sign
        self._at += is_next
        return is_next

    def _next_sign(self) -> str:
        """Passes over any space, with enough text in hand for the longest value."""
        while True:
            has_more = len(self._text) - self._at > _LONGEST_LINE or self._read_on()
            sign = _SIGN.search(self._text, self._at)
            self._at = sign.start() if sign else len(self._text)
            if not has_more or (sign and len(self._text) - self._at > _LONGEST_LINE):
                return sign[0] if sign else ""

    def _read_on(self) -> bool:
        more, size = [], 0
        while size <= _LONGEST_LINE and (piece := next(self._pieces, "")):
            is_comment = piece.endswith("\n") and piece.lstrip().startswith(_COMMENTS)
            more.append("\n" if is_comment or piece.strip() == "```" else piece)
            size += len(piece)
        if more:
            read = self._text[: self._at]
            self._lines_dropped += read.count("\n")
            self._columns_dropped = len(read.rpartition("\n")[2]) + self._columns_dropped * ("\n" not in read)
            self._text, self._at = self._text[self._at :] + "".join(more), 0
        return bool(more)


def _boards(lines: Iterable[tuple[int, str]], is_one_board: bool) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. In a long file, one ends at a gap, or with the deck."""
    board: dict[int, str] = {}
    last = 0
    for number, line in lines:
        if _is_remark(line):
            continue
        is_apart = number - 1 != last or is_in_digits(line) or is_in_digits(board.get(last, ""))
        if board and not is_one_board and (is_apart or _holds_the_deck(board)):
            yield _with_its_gaps(board)
            board = {}
        if len(board) < _LINES_THAT_SHOW_THE_FORM:  # Text that is no board stays one piece, with one error.
            board[number] = line
        last = number
    if board:
        yield _with_its_gaps(board)


def _decks(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. One that lacks cards ends at a gap, or where they repeat."""
    deck, cards = dict[int, str](), list[str]()
    for number, line in lines:
        if _is_remark(line):
            continue
        more = cards_in(line)
        begins_anew = number - 1 not in deck or not {*cards}.isdisjoint(more[:1]) or len(more) > len(PLACES)
        is_over = len(cards) >= len(DECK) or (len(cards) > len(PLACES) + 1 and begins_anew)
        if deck and (is_over or len(deck) == _LINES_THAT_SHOW_THE_FORM):
            yield _with_its_gaps(deck)
            deck, cards = {}, []
        deck[number], cards = line, cards + more
    if deck:
        yield _with_its_gaps(deck)


def _with_its_gaps(board: dict[int, str]) -> tuple[int, str]:
    return min(board), "\n".join(board.get(number, "") for number in range(min(board), max(board) + 1))


def _holds_the_deck(board: dict[int, str]) -> bool:
    return len(board) <= _LINES_IN_ONE_BOARD and len(
        _CARD.findall(plain_text(" ".join(board.values())))
    ) >= len(DECK)


def _board(first_line: int, text: str, draw: int, game: str | None) -> Entry:
    entry = _checked(f"line {first_line}", text)
    if entry.fault:
        return entry
    try:
        layout = read_text(text, game, first_line)
    except InvalidValue as fault:
        return Entry(entry.place, fault=str(fault) if "line" in fault.params else f"{entry.place}: {fault}")
    game = game or game_of_layout(layout)
    options = {"draw": draw} if hasattr(GAMES[game], "draw") else {}
    return Entry(entry.place, json.dumps({"game": game, "layout": layout, **options}))
