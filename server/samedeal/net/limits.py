"""Whose connection it is."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from samedeal.settings import Settings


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


def untrusted_proxy(peer: str, forwarded_for: str, settings: Settings) -> str | None:
    """A neighbour that reports others' addresses, and is not believed. Anyone further away may be lying."""
    address = _parse(peer)
    if not (forwarded_for and address and not address.is_global):
        return None
    return None if any(address in network for network in settings.trusted_proxies) else str(address)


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
