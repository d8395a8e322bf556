"""Which pages may open a socket, as far as that can be told behind the proxies that people use."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from samedeal.settings import Settings


class Asking(NamedTuple):
    origin: str
    """Empty for a program."""
    host: str
    forwarded_host: str
    """A page cannot set this on a socket, so it needs no trusted proxy."""

    def is_certain(self, settings: Settings) -> bool:
        origin, public = self.origin.lower(), urlsplit(settings.public_url or "")
        hosts = (self.host.lower(), self.forwarded_host.lower().partition(",")[0].strip())
        listed = (f"{public.scheme}://{public.netloc}", *settings.allowed_origins)
        return not origin or origin in listed or (origin.partition("://")[2] or None) in hosts

    def is_allowed(self, settings: Settings) -> bool:
        return self.is_certain(settings) or is_port_of(self.origin, self.host)


def is_port_of(url: str, host: str) -> bool:
    """Whether `host` may be the URL's own, with the port dropped, as by nginx's `Host $host`."""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        return parts.netloc == f"{host.lower()}:{parts.port}"
    return False
