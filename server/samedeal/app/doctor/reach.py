"""Whether people can get to the site: its address, its certificate, its sockets and whose address it sees."""

import asyncio
import socket
import ssl
import time
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from samedeal.app.doctor.findings import Finding, note, ok, problem

_TIMEOUT_S = 8
_FEW_DAYS = 7
_PASSING_NAMES = (".trycloudflare.com", ".loca.lt", ".lhr.life")
_RECIPES = "See the two recipes in docs/hosting.md."


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # A redirect could lead to another site.


async def examine(address: str | None) -> list[Finding]:
    if address is None:
        return [
            problem("address", "The site has none.", f"Start the server, or pass --public-url. {_RECIPES}")
        ]
    url = urlsplit(address)
    host, is_secure = url.hostname or "", url.scheme == "https"
    certificate = await _certificate(host, url.port or 443) if is_secure else _no_certificate(host)
    if is_secure and certificate and certificate.found.startswith("Browsers"):
        return [certificate]
    seen = await _ask(address)
    if isinstance(seen, Finding):
        return [seen]
    findings = [await _address(address, host), certificate, await _sockets(address), _limits(seen, is_secure)]
    return [finding for finding in findings if finding]


def _is_nearby(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return "." not in host or host.endswith((".local", ".localhost", ".lan"))


async def _ask(address: str) -> dict[str, Any] | Finding:
    try:
        async with httpx.AsyncClient(
            verify=ssl.create_default_context(), trust_env=False, timeout=_TIMEOUT_S
        ) as http:
            answer = await http.get(f"{address}/whoami")
    except httpx.HTTPError as error:
        remedy = "Check that the server and its proxy or tunnel are running, and that the name leads to them."
        return problem("address", f"{address} does not answer: {str(error) or 'it timed out'}.", remedy)
    with suppress(ValueError):
        if isinstance(seen := answer.json(), dict) and "untrusted_proxy" in seen:
            return seen
    remedy = (
        "Point the proxy at the server's port, and start the server. A login in front also stops this check."
    )
    return problem(
        "address", f"{address} answers with status {answer.status_code}, but not as samedeal.", remedy
    )


async def _address(address: str, host: str) -> Finding:
    if host.endswith(_PASSING_NAMES):
        return problem("address", f"{address} will change, and players belong to an address.", _RECIPES)
    if _is_nearby(host):
        return note("address", f"{address} answers, but friends elsewhere cannot open it.", _RECIPES)
    found = await asyncio.to_thread(socket.getaddrinfo, host, None)
    if all(_is_nearby(str(entry[4][0])) for entry in found):
        remedy = "Open it on a phone with Wi-Fi and any VPN off."
        if host.endswith(".ts.net"):
            remedy += " Tailscale is a VPN. Also check that this machine's key expiry is off."
        said = f"{address} answers here by a private route, so the way in from outside was not tested."
        return note("address", said, remedy)
    return ok("address", f"{address} answers.")


def _no_certificate(host: str) -> Finding:
    level = note if _is_nearby(host) else problem
    return level(
        "certificate", "There is no HTTPS, so tokens can be read on the way, and passkeys need it.", _RECIPES
    )


async def _certificate(host: str, port: int) -> Finding | None:
    """None if nothing answers there, which the check of the address reports."""
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            _, writer = await asyncio.open_connection(host, port, ssl=ssl.create_default_context())
    except ssl.SSLError as error:
        why = getattr(error, "verify_message", None) or error.reason
        remedy = (
            "Have the proxy get one for this name. Caddy does once the name leads here, on ports 80 and 443."
        )
        return problem("certificate", f"Browsers will refuse it: {why}.", remedy)
    except OSError:
        return None
    certificate = writer.get_extra_info("peercert")
    writer.transport.abort()
    begins, ends = (ssl.cert_time_to_seconds(certificate[end]) for end in ("notBefore", "notAfter"))
    days_left = (ends - time.time()) / 86_400
    # Some authorities issue for a few days or hours, and those are renewed with a third left.
    if days_left < min(_FEW_DAYS, (ends - begins) / 86_400 / 6):
        return problem(
            "certificate",
            f"It ends in {days_left:.1f} days.",
            "See the proxy's log for why it is not renewed.",
        )
    return ok("certificate", f"It is valid for another {days_left:.1f} days.")


async def _sockets(address: str) -> Finding:
    """It says no hello, so it makes no player."""
    url = urlsplit(address)
    origin: Any = f"{url.scheme}://{url.netloc}"
    try:
        async with (
            asyncio.timeout(_TIMEOUT_S),
            _Connect(f"ws{address.removeprefix('http')}/ws", origin=origin, proxy=None) as opened,
        ):
            await opened.send('{"type": "ping"}')
            await opened.recv()
    except (OSError, WebSocketException) as error:
        if isinstance(error, InvalidStatus) and error.response.status_code == httpx.codes.FORBIDDEN:
            return problem(
                "sockets",
                "The server refuses pages from this address.",
                f"Set SAMEDEAL_PUBLIC_URL={address}.",
            )
        remedy = "Have the proxy pass the Upgrade and Connection headers on, over HTTP/1.1."
        return problem("sockets", f"None opens: {str(error) or 'it timed out'}.", remedy)
    return ok("sockets", "They get through.")


def _limits(seen: dict[str, Any], is_behind_a_proxy: bool) -> Finding:
    shared = "All visitors share the limits of the proxy's address."
    if proxy := seen["untrusted_proxy"]:
        return problem("limits", shared, f"Set SAMEDEAL_TRUSTED_PROXIES={proxy}, and restart the server.")
    if is_behind_a_proxy and not seen["is_forwarded"]:
        return problem(
            "limits", shared, "Have the proxy send X-Forwarded-For, and list it in SAMEDEAL_TRUSTED_PROXIES."
        )
    return ok("limits", f"They count each visitor's own address. This check came from {seen['address']}.")
