"""What is known of a player apart from their games."""

from typing import NamedTuple

from samedeal_protocol.errors import Refusal


class Account(NamedTuple):
    id: str
    name: str
    exists: bool = True
    """False for a player who was deleted or forgotten, and for the server's own bots."""
    bot: bool = False
    """A program that has said so."""
    unlisted: bool = False
    banned: bool = False
    name_locked_until: int = 0
    moderator: bool = False
    is_guest: bool = False
    """They have not moved or joined anything yet, and are forgotten if they stay away."""

    @property
    def is_ranked(self) -> bool:
        return self.exists and not (self.bot or self.banned)

    @property
    def is_on_show(self) -> bool:
        """Whether strangers may be led to their games."""
        return not (self.unlisted or self.banned)

    def check_not_banned(self) -> None:
        if self.banned:
            raise Refusal.of("banned")
