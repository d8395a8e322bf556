"""The links that open a screen. The server routes by them, and the page's links.js is generated from them."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from samedeal.games import GAMES
from samedeal.language import Language
from samedeal.model.daily import CHALLENGES

SAME_DEAL = "Everyone plays the same deal. No sign-up."
_PARTS = {
    "game": "|".join(GAMES),
    "challenge": "|".join(CHALLENGES),
    "date": "[0-9-]{10}",
    "id": "[0-9a-z]{1,64}",
}


class Preview(NamedTuple):
    """What a link unfurls to in a chat."""

    title: str
    description: str
    picture: str = "/static/art/share.png"


class Page(NamedTuple):
    screen: str
    """The name that the page knows its screen by."""
    path: str
    """Such as `/board/{challenge}/{date?}`."""
    title: str
    description: str = SAME_DEAL
    """With the title, what the link unfurls to in a chat. Both are messages, and may name `{site}`."""
    has_qr: bool = False
    """`/qr.svg` after the link draws it as a QR code."""
    preview: Callable[[str, Language], Awaitable[Preview]] | None = None
    """Is given the link's first part, and names the thing itself. If it refuses, the two above are used."""

    @property
    def pattern(self) -> str:
        return pattern_of(self.path)


def pattern_of(path: str) -> str:
    """For Python and JavaScript alike. It matches a path in lower case, with no punctuation after it."""
    return re.sub(r"/\{(\w+)(\??)\}", lambda part: f"(?:/({_PARTS[part[1]]})){part[2]}", path)
