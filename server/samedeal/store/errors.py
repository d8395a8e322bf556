"""The two ways in which the store fails."""

from redis.exceptions import RedisClusterException, RedisError, ResponseError

from samedeal_protocol.errors import Refusal

FAILURES = (RedisError, RedisClusterException, OSError)


class Unavailable(Refusal):
    """Redis did not do what was asked, or did not say so."""

    def __init__(self, cause: object) -> None:
        refusal = Refusal.of("store_unreachable")
        super().__init__(refusal.code, refusal.message, reason=refusal.reason)
        self.cause = str(cause) or type(cause).__name__
        self.was_refused = isinstance(cause, ResponseError)
        """Redis answered, with an error."""
        code = getattr(cause, "status_code", None)  # redis-py takes it off the message
        if self.was_refused and code and code != "ERR":
            self.cause = f"{code} {self.cause}"


class CannotStart(Exception):
    """Something that the operator must put right, in one line."""
