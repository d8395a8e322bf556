"""Posting to Slack and Discord. A webhook's address is a secret, so no error or log holds it."""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import httpx

from samedeal.language import Language, message
from samedeal_protocol.errors import Refusal

TIMEOUT_S = 10
_LONGEST_WAIT_S = 3600
_HTTPS_PORT = 443
_ZERO_WIDTH = "\u200b"
_FAILED = message("The chat service failed, with status {status}.")
_REFUSED = message(
    "The chat service refused the post, with status {status}. The webhook may have been deleted."
)

logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each address

Service = Literal["slack", "discord"]
Quote = Callable[[str], str]
"""Makes a user's text inert."""


class Outcome(NamedTuple):
    problem: str | None = None
    may_pass: bool = False
    """Trying again could help."""
    wait_ms: int = 0
    """As the service asked."""
    may_have_arrived: bool = False


def checked_address(typed: str, hosts: Sequence[str]) -> str:
    try:
        url = httpx.URL(typed.strip().strip("\ufeff<>"))
    except httpx.InvalidURL:
        raise Refusal.of("webhook_not_https").about("url") from None
    if url.scheme != "https" or url.userinfo or url.path == "/":
        raise Refusal.of("webhook_not_https").about("url")
    allowed = {
        host.lower() if ":" in host else f"{host.lower()}:{_HTTPS_PORT}" for host in hosts if host != "none"
    }
    if f"{url.host}:{url.port or _HTTPS_PORT}" not in allowed:
        raise Refusal.of("webhook_host", hosts=", ".join(hosts)).about("url")
    return str(url)


def service_of(address: str) -> Service:
    """Slack's form is the one that others copy, and Discord takes it too, at /slack."""
    return (
        "discord"
        if re.fullmatch(r"/api(/v\d+)?/webhooks/[^/]+/[^/]+/?", httpx.URL(address).path)
        else "slack"
    )


def quote_for(service: Service) -> Quote:
    def quote(text: str) -> str:
        # An invisible break stops a mention, a channel, an emoji and an address from being recognised.
        broken = re.sub(r"[@#.:<!/]", lambda mark: mark[0] + _ZERO_WIDTH, text)
        if service == "discord":
            return re.sub(r"[\\*_~`|>#\[\]()-]", lambda mark: "\\" + mark[0], broken)
        return broken.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    return quote


def _body(service: Service, text: str) -> dict[str, object]:
    if service == "discord":
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no embeds
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False}


class Sender:
    def __init__(self, hosts: Sequence[str]) -> None:
        self.hosts = hosts
        self._client: httpx.AsyncClient | None = None

    async def post(self, address: str, text: str) -> Outcome:
        try:
            checked_address(address, self.hosts)  # the operator may have changed the list since
        except Refusal:
            return Outcome(message("This server no longer posts to that host."))
        self._client = self._client or httpx.AsyncClient(
            follow_redirects=False, timeout=httpx.Timeout(TIMEOUT_S, connect=TIMEOUT_S / 2)
        )
        try:
            async with (
                asyncio.timeout(TIMEOUT_S),
                self._client.stream("POST", address, json=_body(service_of(address), text)) as response,
            ):
                return _outcome(response)
        except (httpx.HTTPError, TimeoutError) as error:
            was_sent = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
            return Outcome(message("The chat service could not be reached."), True, may_have_arrived=was_sent)

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


def _outcome(response: httpx.Response) -> Outcome:
    status = response.status_code
    if response.is_success:
        return Outcome()
    if status == httpx.codes.TOO_MANY_REQUESTS:
        wait_s = 60.0
        with suppress(ValueError):
            wait_s = max(1, min(_LONGEST_WAIT_S, float(response.headers.get("Retry-After", ""))))
        return Outcome(
            message("The chat service asked for a pause."), may_pass=True, wait_ms=int(1000 * wait_s)
        )
    if response.is_server_error:
        return Outcome(_FAILED.format(status=status), may_pass=True)
    return Outcome(_REFUSED.format(status=status))


def problem_in(language: Language, stored: str) -> str:
    """A problem is stored in English, with any status filled in."""
    status = re.search(r"\d{3}", stored)
    return (
        language.t(stored.replace(status[0], "{status}"), status=status[0]) if status else language.t(stored)
    )
