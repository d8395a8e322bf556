"""A page's token as a cookie too: Safari clears what a script stores, but not what a server sets."""

import re
from contextlib import suppress
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from starlette.requests import cookie_parser
from websockets.http11 import Request

HEADER = "X-Samedeal-Token"
"""Another site's page cannot send this, so it cannot plant a player of its own."""
_NAME = "samedeal"
_TOKEN = re.compile(r"[0-9a-z]{1,64}\.[\w-]{1,128}", re.ASCII)
_LONGEST_S = 400 * 86_400  # the most that browsers allow


def token_in(request: Request, own_port_only: bool) -> str | None:
    """`own_port_only` is for a page that may be another app's, on another port of this host."""
    headers = request.headers
    pairs = ";".join(headers.get_all("Cookie")).split(";")
    cookies = cookie_parser(";".join(reversed(pairs)))  # the longest path comes first, and wins
    name = name_for("".join(headers.get_all("Origin")), "".join(headers.get_all("Host")))
    found = cookies.get(name, None if own_port_only else cookies.get(_NAME))
    return found if found and _TOKEN.fullmatch(found) else None


def holding(token: str, secure: bool, name: str, root: str) -> str:
    """A Set-Cookie value. Anything but a token clears the cookie."""
    value, seconds = (token, _LONGEST_S) if _TOKEN.fullmatch(token) else ("", 0)
    cookie = SimpleCookie({name: value})[name]
    cookie.update({"path": f"{root}/ws", "max-age": str(seconds), "httponly": "yes", "samesite": "Lax"})
    cookie["secure"] = secure
    return cookie.OutputString()


def name_for(page_url: str, host: str) -> str:
    """Browsers share cookies between the ports of a host, so the page's port is part of the name."""
    with suppress(ValueError):
        if port := urlsplit(page_url or f"//{host}").port:  # a proxy may drop the port from Host
            return f"{_NAME}-{port}"
    return _NAME
