"""The two ways in which the store fails."""

from samedeal_protocol.errors import Refusal


class Unavailable(Refusal):
    """Redis did not do what was asked, or did not say so."""

    def __init__(self, cause: object) -> None:
        super().__init__("unavailable", "The server cannot reach its store. Try again in a moment.")
        self.cause = str(cause) or type(cause).__name__


class CannotStart(Exception):
    """Something that the operator must put right, in one line."""
