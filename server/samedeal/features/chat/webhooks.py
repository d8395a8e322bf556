"""Posting to Slack and Discord. A webhook's address is a secret, so no error or log holds it."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Literal, NamedTuple

import httpx
import orjson

from samedeal.core.outgoing import TIMEOUT_S, Outgoing, https_url, is_allowed, may_have_arrived
from samedeal.core.wiring import Service
from samedeal.language import Language, message
from samedeal.settings import DISCORD_HOSTS, Settings
from samedeal_protocol.errors import Refusal

_LONGEST_WAIT_S = 3600
_ZERO_WIDTH = "\u200b"
_LONGEST_ANSWER_BYTES = 16_384
_DISCORD_PATH = re.compile(r"/api(/v\d+)?(?P<webhook>/webhooks/[^/]+/[^/]+(?P<slack>/slack)?)/?")
_FORUM_NEEDS_A_THREAD = 220001
_FAILED = message("The chat service failed, with status {status}.")
_REFUSED = message("The chat service refused the post, with status {status}.")
GONE = message("The webhook has been deleted. Disconnect it, and connect a new one.")

ChatService = Literal["slack", "discord"]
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
    if not (url := https_url(typed.strip().strip("\ufeff<>"))):
        raise Refusal.of("webhook_not_https").about("url")
    if not is_allowed(url, hosts):
        raise Refusal.of("webhook_host", hosts=", ".join(hosts)).about("url")
    if url.host in DISCORD_HOSTS and not _DISCORD_PATH.fullmatch(url.path):
        raise Refusal.of("not_a_webhook").about("url")
    return str(url)


def service_of(address: str) -> ChatService:
    """Slack's form is the one that others copy, and Discord takes it too, at /slack."""
    found = _DISCORD_PATH.fullmatch(httpx.URL(address).path)
    return "discord" if found and not found["slack"] else "slack"


def _target(address: str) -> httpx.URL:
    """Without a version Discord uses a retired one, and without `wait` it does not say if a post was lost."""
    url = httpx.URL(address)
    found = _DISCORD_PATH.fullmatch(url.path)
    return url.copy_with(path=f"/api/v10{found['webhook']}").copy_set_param("wait", "true") if found else url


def quote_for(service: ChatService) -> Quote:
    def quote(text: str) -> str:
        # An invisible break stops a mention, a channel, an emoji and an address from being recognised.
        broken = re.sub(r"[@#.:<!/]", lambda mark: mark[0] + _ZERO_WIDTH, text)
        if service == "discord":
            return re.sub(r"[\\*_~`|>#\[\]()-]", lambda mark: "\\" + mark[0], broken)
        return broken.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    return quote


def _body(service: ChatService, text: str) -> dict[str, object]:
    if service == "discord":
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no embeds
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False}


class Sender(Service):
    settings: Settings
    outgoing: Outgoing

    def __post_init__(self) -> None:
        # Discord asks for this form.
        self._user_agent = f"DiscordBot ({self.settings.public_url or 'samedeal'}, {version('samedeal')})"

    async def post(self, address: str, text: str) -> Outcome:
        try:
            checked_address(
                address, self.settings.webhook_hosts
            )  # the operator may have changed the list since
        except Refusal:
            return Outcome(message("This server no longer posts to that host."))
        try:
            body, headers = (
                _body(service_of(address), text),
                {"User-Agent": self._user_agent, "Accept-Encoding": "identity"},
            )
            async with (
                asyncio.timeout(TIMEOUT_S),
                self.outgoing.client.stream("POST", _target(address), json=body, headers=headers) as response,
            ):
                return _outcome(response, await _start_of(response))
        except (httpx.HTTPError, TimeoutError) as error:
            return Outcome(
                message("The chat service could not be reached."),
                True,
                may_have_arrived=may_have_arrived(error),
            )


async def _start_of(response: httpx.Response) -> bytes:
    said = b""
    async for part in response.aiter_raw():
        if len(said := said + part) > _LONGEST_ANSWER_BYTES:
            break
    return said


def _details(said: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(details := orjson.loads(said), dict):
            return details
    return {}


def _outcome(response: httpx.Response, said: bytes) -> Outcome:
    status, details = response.status_code, _details(said)
    if response.is_success:
        # The header would mislead, since Slack labels its "ok" as HTML.
        is_page = said.lstrip().startswith(b"<")
        return Outcome(message("That address is a web page, and no webhook.") if is_page else None)
    if status in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
        return Outcome(GONE)
    if details.get("code") == _FORUM_NEEDS_A_THREAD:
        return Outcome(
            message(
                "That is a forum. Choose a text channel, or add ?thread_id= and a thread’s id to the URL."
            )
        )
    if status == httpx.codes.TOO_MANY_REQUESTS:
        wait_s = 60.0
        # Discord's header has been in milliseconds, so its body comes first.
        with suppress(ValueError, TypeError):
            asked = details.get("retry_after", response.headers.get("Retry-After", ""))
            wait_s = max(1, min(_LONGEST_WAIT_S, float(asked)))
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
