"""Which function answers which request."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from samedeal.net.caller import Caller
from samedeal_protocol import answers, requests

Handler = Callable[[Caller, Any], Awaitable[answers.Message]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
HANDLERS: dict[type[requests.Request], tuple[Handler, int]] = {}
"""Each request's handler, and how many messages it counts as."""


def handles(request: type[requests.Request], cost: int = 1) -> Callable[[AnyHandler], AnyHandler]:
    def register(handler: AnyHandler) -> AnyHandler:
        HANDLERS[request] = (handler, cost)
        return handler

    return register
