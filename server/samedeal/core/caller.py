"""One socket's player, as handlers see them."""

from dataclasses import dataclass

from samedeal.core.feeds.feed import Follower


@dataclass(slots=True, eq=False)
class Caller:
    outbox: Follower
    address: str
    release: str
    """Of the page that this node serves."""
    cookie: str | None
    """The token in the browser's cookie."""
    player: str = ""
    """Empty until the hello."""
    token: str = ""
    is_signed_out: bool = False
