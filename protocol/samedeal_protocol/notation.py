"""Reads cards, moves, seeds and names as people type them, and returns the one written form."""

import re
import unicodedata
from functools import lru_cache

from samedeal_protocol import games
from samedeal_protocol.errors import InvalidValue

MAX_SEED = 64
MAX_NAME = 24

_CARD = re.compile(r"(10|[A2-9TJQK])\s*([CDHS])", re.IGNORECASE | re.ASCII)
_PILE = f"({'|'.join(games.PILES)})"
_MOVE = re.compile(
    rf"{_PILE}\s*([{games.SIGNS}])\s*{_PILE}(?:\s*x\s*([1-9][0-9]?))?", re.IGNORECASE | re.ASCII
)
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # classed as letters or signs, but they draw nothing
_BYTE_ORDER_MARK = "\ufeff"


def plain_text(text: str) -> str:
    """Ordinary letters, digits and spaces in place of full-width or no-break ones. It is not for seeds."""
    return unicodedata.normalize("NFKC", text).replace(_BYTE_ORDER_MARK, "").strip()


def read_card(text: str) -> str:
    found = _CARD.fullmatch(plain_text(text))
    if not found:
        raise InvalidValue("invalid_card", value=text[:12])
    return found[1].replace("10", "T").upper() + found[2].upper()


@lru_cache(maxsize=1024)
def read_move(text: str) -> str:
    found = _MOVE.fullmatch(plain_text(text))
    if not found:
        raise InvalidValue("invalid_move", value=text[:20])
    source, sign, target, count = found.groups()
    piles = [source.lower(), target.lower()]
    if sign == "+":  # A pair is the same in either order.
        piles.sort(key=games.PILES.index)
    return sign.join(piles) + ("" if count in (None, "1") else f"x{count}")


def read_seed(value: object) -> str:
    if type(value) not in (int, str):
        raise InvalidValue("invalid_seed")
    typed = _trimmed(str(value))
    if not 1 <= len(typed) <= MAX_SEED:
        raise InvalidValue("seed_length", limit=MAX_SEED)
    folded = typed.casefold()
    # Folding can lengthen text (ß becomes ss), and a seed that we show must read back as the same deal.
    reads_back = len(folded) <= MAX_SEED and _trimmed(folded).casefold() == folded
    return folded if reads_back else typed


def read_name(text: str, longest: int = MAX_NAME) -> str:
    name = _trimmed(text.lstrip(_BYTE_ORDER_MARK))
    if not 1 <= len(name) <= longest:
        raise InvalidValue("name_length", limit=longest)
    categories = {unicodedata.category(letter) for letter in name}
    directions = {unicodedata.bidirectional(letter) for letter in name}
    if categories & {"Cc", "Cs", "Zl", "Zp"} or directions & _DIRECTION_CONTROLS:
        raise InvalidValue("name_has_controls")
    if all(letter in _BLANKS or unicodedata.category(letter) in ("Cf", "Zs", "Mn") for letter in name):
        raise InvalidValue("name_invisible")
    return name


def _trimmed(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())
