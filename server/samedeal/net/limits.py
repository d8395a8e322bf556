"""Whose socket it is, and how fast it may talk."""

import math
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal


class TokenBucket:
    __slots__ = ("_burst", "_filled_at", "_per_ms", "_tokens")

    def __init__(self, per_second: float, burst: int, now: int) -> None:
        self._per_ms = per_second / 1000
        self._burst = burst
        self._tokens = float(burst)
        self._filled_at = now

    def spend(self, cost: int, now: int) -> None:
        if now > self._filled_at:
            self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_ms)
            self._filled_at = now
        if self._tokens < cost:
            wait_ms = math.ceil((cost - self._tokens) / self._per_ms)
            raise Refusal.of("too_many_messages").retry_after(wait_ms)
        self._tokens -= cost


def client_address(peer: str, forwarded_for: list[str], settings: Settings) -> str:
    """The address that limits count against: the last one that a trusted proxy reports."""
    address = _parse(peer)
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while address and hops and any(address in network for network in settings.trusted_proxies):
        earlier = _parse(hops.pop())
        if earlier is None:
            break
        address = earlier
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), settings.ipv6_prefix), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
