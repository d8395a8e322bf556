"""A page's token as a cookie too: Safari clears what a script stores, but not what a server sets."""

import re
from contextlib import suppress
from http.cookies import CookieError, SimpleCookie

from websockets.http11 import Request

HEADER = "X-Samedeal-Token"
"""Another site's page cannot send this, so it cannot plant a player of its own."""
_NAME = "samedeal"
_TOKEN = re.compile(r"[0-9a-z]{1,64}\.[\w-]{1,128}", re.ASCII)
_LONGEST_S = 400 * 86_400  # the most that browsers allow


def token_in(request: Request | None) -> str | None:
    # One at a time, because SimpleCookie gives up on a whole header at another app's odd cookie.
    for pair in ";".join(request.headers.get_all("Cookie") if request else ()).split(";"):
        with suppress(CookieError):
            found = SimpleCookie(pair).get(_NAME)
            if found and _TOKEN.fullmatch(found.value):
                return found.value
    return None


def holding(token: str, secure: bool) -> str:
    """A Set-Cookie value. Anything but a token clears the cookie."""
    value, seconds = (token, _LONGEST_S) if _TOKEN.fullmatch(token) else ("", 0)
    cookie = SimpleCookie({_NAME: value})[_NAME]
    cookie.update({"path": "/ws", "max-age": str(seconds), "httponly": "yes", "samesite": "Lax"})
    cookie["secure"] = secure
    return cookie.OutputString()
