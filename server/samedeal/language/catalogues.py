"""Each language's catalogue, and which language someone wants."""

import io
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from importlib.resources import files

from babel import Locale
from babel.messages.pofile import read_po

from samedeal.language import icu

PSEUDO = "el-XA"
"""For finding text that is not translated or does not fit. It is Greek, so that no date is English either."""
_LOOKALIKES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒğĥíĵķłɱñóþɋŕšŧúṽŵẋýžÁƁÇĐÉḞĞĤÍĴĶŁṀÑÓÞɊŔŠŦÚṼŴẊÝŽ",
)
_LONGEST_HEADER = 200


class Language:
    def __init__(self, tag: str, po: bytes = b"") -> None:
        self.tag = tag
        self.po = po

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse("en-GB" if self.tag == "en" else self.tag.removesuffix("-XA"), sep="-")

    @cached_property
    def _translations(self) -> dict[tuple[str | None, str], str]:
        entries = read_po(io.BytesIO(self.po))
        return {
            (one.context, str(one.id)): str(one.string) for one in entries if one.string and not one.fuzzy
        }

    def translated(self, english: str, context: str | None = None) -> str:
        """With its parameters still to be filled in."""
        if self.tag == PSEUDO:
            return _lengthened(english)
        return self._translations.get((context, english), english)

    def t(self, english: str, /, **params: str | int) -> str:
        return icu.expand(icu.parse(self.translated(english)), params, self.locale)


def message(english: str) -> str:
    """Marks text for the catalogue, where it is written before its language is known."""
    return english


ENGLISH = Language("en")
_PSEUDO = Language(PSEUDO)


@cache
def languages() -> Mapping[str, Language]:
    found = sorted(
        (file.name.removesuffix(".po").replace("_", "-"), file.read_bytes())
        for file in (files("samedeal_web") / "locales").iterdir()
        if file.name.endswith(".po")
    )
    return {"en": ENGLISH} | {tag: Language(tag, po) for tag, po in found}


def best_language(wanted: str | None) -> Language | None:
    """For a tag, or a list as in `Accept-Language`. Any region falls back on another: pt-PT gets pt-BR."""
    known = {tag.lower(): language for tag, language in languages().items()}
    for tag in _by_preference(wanted or ""):
        if tag == PSEUDO.lower():
            return _PSEUDO
        kin = (language for name, language in known.items() if name.split("-")[0] == tag.split("-")[0])
        if found := known.get(tag) or next(kin, None):
            return found
    return None


def _by_preference(header: str) -> list[str]:
    weights: dict[str, float] = {}
    for part in header[:_LONGEST_HEADER].lower().replace(" ", "").replace("_", "-").split(","):
        tag, _, weight = part.partition(";q=")
        with suppress(ValueError):
            weights.setdefault(tag, float(weight or 1))
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])


def _lengthened(english: str) -> str:
    """Each word is at least 40% longer, and has no English letter. A card's letter stays one."""

    def stretch(word: re.Match[str]) -> str:
        depth = english.count("{", 0, word.start()) - english.count("}", 0, word.start())
        if depth % 2 or len(english) == 1:  # at an odd depth is syntax
            return word[0]
        return (word[0] + word[0][-1] * math.ceil(0.4 * len(word[0]))).translate(_LOOKALIKES)

    return re.sub(r"[A-Za-z]+", stretch, english)
