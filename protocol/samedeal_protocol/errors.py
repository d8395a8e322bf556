"""The exceptions that become `error` messages. Their reasons and sentences are in the catalogue."""

from functools import partial
from typing import Any

from samedeal_protocol.catalogue import CODES, Code, Param, sentence

__all__ = ["Code", "InvalidValue", "Refusal"]


class Refusal(Exception):
    """Something was refused, and nothing has changed.

    `code` is the kind of fault, `reason` its exact cause, and `message` says it in words with the `params`.
    """

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        reason: str,
        params: dict[str, Param] | None = None,
        retry_after_ms: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.retry_after_ms = retry_after_ms
        self.reason = reason
        self.params = params or {}

    @staticmethod
    def of(reason: str, /, **params: Param) -> "Refusal":
        return Refusal(CODES[reason], sentence(reason, params), reason=reason, params=params)

    @staticmethod
    def from_message(error: dict[str, Any]) -> "Refusal":
        """Returns the refusal that an `error` message stands for."""
        return Refusal(
            error["code"],
            error["message"],
            reason=error["reason"],
            params=error["params"],
            retry_after_ms=error.get("retry_after_ms"),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one which is raised in a worker process reaches the parent whole."""
        return partial(Refusal, reason=self.reason), (self.code, self.message), vars(self)

    def about(self, field: str) -> "Refusal":
        """The same, naming the field at fault."""
        params = {"field": field, **self.params}
        return Refusal(self.code, f"{field}: {self.message}", reason=self.reason, params=params)

    def retry_after(self, wait_ms: int) -> "Refusal":
        self.retry_after_ms = wait_ms
        return self


class InvalidValue(ValueError):
    """What a validator raises. Pydantic adds the field, and parsing turns both into a refusal."""

    def __init__(self, reason: str, /, **params: Param) -> None:
        super().__init__(sentence(reason, params))
        self.reason = reason
        self.params = params

    def __reduce__(self) -> tuple[type[ValueError], tuple[str]]:
        return ValueError, (str(self),)  # the default would pass the sentence back in as a reason
