"""A page's token as a cookie too: Safari clears what a script stores, but not what a server sets."""

import re
from contextlib import suppress
from http.cookies import CookieError, SimpleCookie
from urllib.parse import urlsplit

from websockets.http11 import Request

HEADER = "X-Samedeal-Token"
"""Another site's page cannot send this, so it cannot plant a player of its own."""
_NAME = "samedeal"
_TOKEN = re.compile(r"[0-9a-z]{1,64}\.[\w-]{1,128}", re.ASCII)
_LONGEST_S = 400 * 86_400  # the most that browsers allow


def token_in(request: Request | None) -> str | None:
    if request is None:
        return None
    cookies = SimpleCookie()
    # One at a time, because SimpleCookie gives up on a whole header at another app's odd cookie.
    for pair in ";".join(request.headers.get_all("Cookie")).split(";"):
        with suppress(CookieError):
            cookies.load(pair)
    found = cookies.get(_name_for(request)) or cookies.get(_NAME)
    return found.value if found and _TOKEN.fullmatch(found.value) else None


def holding(token: str, secure: bool, request: Request | None = None) -> str:
    """A Set-Cookie value. Anything but a token clears the cookie."""
    value, seconds = (token, _LONGEST_S) if _TOKEN.fullmatch(token) else ("", 0)
    name = _name_for(request) if request else _NAME
    cookie = SimpleCookie({name: value})[name]
    cookie.update({"path": "/ws", "max-age": str(seconds), "httponly": "yes", "samesite": "Lax"})
    cookie["secure"] = secure
    return cookie.OutputString()


def _name_for(request: Request) -> str:
    """Browsers share cookies between the ports of a host, so the page's port is part of the name."""
    # A proxy may drop the port from Host, but the socket has an Origin, and /cookie a Referer.
    page = next(iter(request.headers.get_all("Origin") + request.headers.get_all("Referer")), None)
    with suppress(ValueError):
        if port := urlsplit(page or f"//{''.join(request.headers.get_all('Host'))}").port:
            return f"{_NAME}-{port}"
    return _NAME
