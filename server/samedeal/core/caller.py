"""One socket's player, as handlers see them."""

from dataclasses import dataclass

from samedeal.core.feeds.feed import Follower
from samedeal.language import ENGLISH, Language
from samedeal.model.lag import Line
from samedeal_protocol.requests import Creating


@dataclass(slots=True, eq=False)
class Caller:
    outbox: Follower
    line: Line
    address: str
    release: str
    """Of the page that this node serves."""
    cookie: str | None
    """The token in the browser's cookie."""
    origin: str = ""
    """Of the page, for a browser."""
    player: str = ""
    """Empty until the hello."""
    token: str = ""
    is_signed_out: bool = False
    takes_any_order: bool = False
    takes_notices: bool = False
    language: Language = ENGLISH
    has_language: bool = False
    """Its hello named one that the site has."""

    def key_of(self, request: Creating) -> str | None:
        """For `new_id`. With the token in it, nobody else can work the id out."""
        return request.key and f"{self.token} {type(request).__name__} {request.key}"
