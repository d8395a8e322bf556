"""Requests to other hosts. A player chooses the address, so it may lead only where the operator allows."""

import logging
from collections.abc import Sequence
from functools import cached_property

import httpx

from samedeal.core.wiring import Service

TIMEOUT_S = 10
_HTTPS_PORT = 443

logging.getLogger("httpx").setLevel(logging.WARNING)  # It logs each address, and those are secrets.


def https_url(text: str) -> httpx.URL | None:
    """None unless it is a plain HTTPS address with a path."""
    try:
        url = httpx.URL(text)
        has_host = bool(url.host)  # Reading it checks its encoding.
    except (httpx.InvalidURL, UnicodeError):
        return None
    return url if has_host and url.scheme == "https" and not url.userinfo and url.path != "/" else None


def is_allowed(url: httpx.URL, hosts: Sequence[str]) -> bool:
    target = f"{url.raw_host.decode()}:{url.port or _HTTPS_PORT}"
    allowed = (
        one.lower() if ":" in one else f"{one.lower()}:{_HTTPS_PORT}" for one in hosts if one != "none"
    )
    return any(target.endswith(one[1:]) if one.startswith("*.") else target == one for one in allowed)


def may_have_arrived(error: Exception) -> bool:
    return not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)


class Outgoing(Service):
    @cached_property
    def client(self) -> httpx.AsyncClient:
        """Loading its certificates takes a while, so it is made when it is first needed."""
        return httpx.AsyncClient(
            follow_redirects=False, timeout=httpx.Timeout(TIMEOUT_S, connect=TIMEOUT_S / 2)
        )

    async def close(self) -> None:
        if "client" in vars(self):
            await self.client.aclose()
