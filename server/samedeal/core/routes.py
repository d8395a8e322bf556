"""Which method answers which request."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from samedeal.core.caller import Caller
from samedeal_protocol import answers, requests

Handler = Callable[[Caller, Any], Awaitable[answers.Message]]
Method = TypeVar("Method", bound=Callable[..., Awaitable[answers.Message]])


class Route(NamedTuple):
    handler: Handler
    cost: int
    """How many messages the request counts as."""
    can_resend: bool
    """Sent twice, with its `key` if it has one, it does no more than once."""
    is_slow: bool
    """It may wait for the solver, so a page should not take the silence for a dead socket."""
    may_be_overtaken: bool
    """No later request depends on it, so a socket that allows that goes on meanwhile."""


Routes = dict[type[requests.Request], Route]


def handles(
    *, cost: int = 1, can_resend: bool = True, is_slow: bool = False, may_be_overtaken: bool = False
) -> Callable[[Method], Method]:
    """Marks `method(caller, request)`. Its annotations name the request and the answer."""

    def mark(method: Method) -> Method:
        vars(method)["route"] = (cost, can_resend, is_slow, may_be_overtaken)
        return method

    return mark


def routes_of(handlers: object) -> Routes:
    return {
        get_type_hints(method)["request"]: Route(method, *vars(method)["route"])
        for _, method in inspect.getmembers(handlers, inspect.ismethod)
        if "route" in vars(method)
    }
