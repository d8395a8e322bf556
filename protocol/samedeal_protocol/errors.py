"""The codes of `error` messages, and the exception that becomes one."""

from typing import Literal

Code = Literal[
    "bad_message",
    "hello_first",
    "bad_token",
    "unsupported_protocol",
    "not_found",
    "not_allowed",
    "illegal_move",
    "game_over",
    "stale",
    "race_full",
    "rate_limited",
    "unavailable",
]


class Refusal(Exception):
    """A request that changes nothing, with the reason in words for a person."""

    def __init__(self, code: Code, message: str, *, retry_after_ms: int | None = None) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.retry_after_ms = retry_after_ms
