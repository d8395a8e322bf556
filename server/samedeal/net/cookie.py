"""A page's token as a cookie too: Safari clears what a script stores, but not what a server sets."""

import re

from websockets.http11 import Request

HEADER = "X-Samedeal-Token"
"""Another site's page cannot send this, so it cannot plant a player of its own."""
_NAME = "samedeal"
_TOKEN = r"[0-9a-z]{1,64}\.[\w-]{1,128}"
_IN_COOKIES = re.compile(rf"(?:^|;)\s*{_NAME}=({_TOKEN})\s*(?:;|$)", re.ASCII)
_LONGEST_S = 400 * 86_400  # the most that browsers allow


def token_in(request: Request | None) -> str | None:
    found = request and _IN_COOKIES.search(";".join(request.headers.get_all("Cookie")))
    return found[1] if found else None


def holding(token: str, secure: bool) -> str:
    """A Set-Cookie value. Anything but a token clears the cookie."""
    value, seconds = (token, _LONGEST_S) if re.fullmatch(_TOKEN, token, re.ASCII) else ("", 0)
    return f"{_NAME}={value}; Path=/ws; Max-Age={seconds}; HttpOnly; SameSite=Lax" + "; Secure" * secure
