"""The ways in which the store fails."""

import re

from redis.exceptions import RedisClusterException, RedisError, ResponseError

from samedeal_protocol.errors import Refusal

FAILURES = (RedisError, RedisClusterException, OSError)


# Redis 7.0 and later versions word this differently, and neither gives it the code that a command gets.
_SCRIPT_LACKS_PERMISSION = re.compile("The user executing the script can't|ACL failure in script")


class Unavailable(Refusal):
    """A store did not do what was asked, or did not say so."""

    def __init__(self, cause: object) -> None:
        refusal = Refusal.of("store_unreachable")
        super().__init__(refusal.code, refusal.message, reason=refusal.reason)
        self.cause = str(cause) or type(cause).__name__
        self.was_refused = isinstance(cause, ResponseError)
        """Redis answered, with an error."""
        code = getattr(cause, "status_code", None)  # redis-py takes it off the message
        if _SCRIPT_LACKS_PERMISSION.search(self.cause):
            code = "NOPERM"
        if self.was_refused and code and code != "ERR":
            self.cause = f"{code} {self.cause}"


class ReplicasBehind(Unavailable):
    """The primary answers, but a failover could lose what it has just stored."""

    def __init__(self, confirmed: int, wanted: int) -> None:
        super().__init__(f"only {confirmed} of {wanted} replicas have confirmed the last write")
        self.was_refused = True


class DatabaseUnavailable(Unavailable):
    """The SQL database is down or full, or this one query was too slow."""

    def __init__(self, cause: object) -> None:
        super().__init__(str(cause).partition("\n")[0] or cause)  # Further lines can quote a row.


class CannotStart(Exception):
    """Something that the operator must put right, in one line."""


class RedisDidNotStart(CannotStart):
    """The embedded Redis has exited as it read its files."""
