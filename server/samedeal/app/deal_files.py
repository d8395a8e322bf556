"""Splits a file of deals, as people have them: JSON Lines, a JSON array or object, or board text."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from samedeal.app.files import check_is_text
from samedeal.rules import GAMES
from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_protocol.boards import read_board
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.options import game_of_layout

_LONGEST_LINE = 16 * MAX_FRAME_BYTES
_COMMENTS = ("#", "//", "```")
_BEGINS_JSON = re.compile(r"\{|\[(?!\w\w\w?\])")  # and not a face-down card
_CARD = re.compile(r"(?:10|[2-9ATJQK])[CDHS♣♦♥♠]", re.IGNORECASE)
_LINES_IN_ONE_BOARD = 13  # at most, without the blank ones


class Entry(NamedTuple):
    place: str
    """Such as `line 3`, to go before an error that does not say where it is."""
    json: str = ""
    fault: str = ""


def entries_in(text: str, draw: int = 1) -> list[Entry]:
    """`draw` is for a board, which has no options of its own."""
    lines = [line.lstrip("\ufeff").strip() for line in re.split(r"\r\n|\r|\n", text)]
    written = [(number, line) for number, line in enumerate(lines, 1) if line]
    first = next((line for _, line in written if _BEGINS_JSON.match(line)), None)
    if first is None:
        return [_board(number, board, draw) for number, board in _boards(written)]
    objects = sum(line.startswith("{") and line.endswith("}") for _, line in written)
    if first.startswith("["):
        has_one_on_each_line = objects > 0 and first.endswith("]")
    else:  # its first line may be a faulty one
        has_one_on_each_line = first.endswith("}") or 2 * objects >= len(written) or len(written) == 1
    if has_one_on_each_line:
        return [_checked(f"line {number}", line) for number, line in written]
    return list(_values("\n".join("" if line.startswith(_COMMENTS) else line for line in lines)))


def _checked(place: str, text: str) -> Entry:
    try:
        if len(text) > _LONGEST_LINE:
            raise Refusal.of("line_too_long", limit=_LONGEST_LINE)
        check_is_text(text)
    except Refusal as refusal:
        return Entry(place, fault=f"{place}: {refusal.message}")
    return Entry(place, text)


def _values(text: str) -> Iterator[Entry]:
    """Arrays and objects, one after another. Nothing after a fault of syntax can be trusted."""
    decoder, at, count = json.JSONDecoder(), 0, 0
    while start := re.compile(r"\S").search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            problem = (
                f"{error.msg} at column {error.colno}"
                if isinstance(error, json.JSONDecodeError)
                else "it is too deep or too long"
            )
            place = f"line {getattr(error, 'lineno', 1)}"
            yield Entry(place, fault=f"{place}: {Refusal.of('not_json', problem=problem).message}")
            return
        for item in value if isinstance(value, list) else [value]:
            count += 1
            yield _checked(f"deal {count}", json.dumps(item, ensure_ascii=False))


def _boards(written: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. In a long file, one ends at a gap, or with the deck."""
    groups: list[dict[int, str]] = []
    kept = [(number, line) for number, line in written if not line.startswith(_COMMENTS)]
    for number, line in kept:
        if not groups or (len(kept) > _LINES_IN_ONE_BOARD and _is_over(groups[-1], number)):
            groups.append({})
        groups[-1][number] = line
    for group in groups:
        yield min(group), "\n".join(group.get(number, "") for number in range(min(group), max(group) + 1))


def _is_over(board: dict[int, str], next_line: int) -> bool:
    """Text that is no board at all stays one piece, and so gets one error."""
    if next_line - 1 not in board:
        return True
    return len(board) <= _LINES_IN_ONE_BOARD and len(_CARD.findall(" ".join(board.values()))) >= 52


def _board(first_line: int, text: str, draw: int) -> Entry:
    entry = _checked(f"line {first_line}", text)
    if entry.fault:
        return entry
    try:
        layout = read_board(text, first_line)
    except InvalidValue as fault:
        return Entry(entry.place, fault=str(fault) if "line" in fault.params else f"{entry.place}: {fault}")
    game = game_of_layout(layout)
    options = {"draw": draw} if hasattr(GAMES[game], "draw") else {}
    return Entry(entry.place, json.dumps({"game": game, "layout": layout, **options}))
