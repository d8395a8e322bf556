"""The two ways in which the store fails."""

from samedeal_protocol.errors import Refusal


class Unavailable(Refusal):
    """Redis did not do what was asked, or did not say so."""

    def __init__(self, cause: object) -> None:
        refusal = Refusal.of("store_unreachable")
        super().__init__(refusal.code, refusal.message, reason=refusal.reason)
        self.cause = str(cause) or type(cause).__name__


class CannotStart(Exception):
    """Something that the operator must put right, in one line."""
