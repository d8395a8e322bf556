"""Which sockets get in."""

from collections import Counter
from http import HTTPStatus

import structlog

from samedeal.language import message
from samedeal.net.limits import client_address, untrusted_proxy
from samedeal.net.origins import Asking
from samedeal.settings import Settings

logger = structlog.get_logger()
CROWDED = message("Too many sockets are open from your address.")
FOREIGN = message(
    "Pages at this address may not connect. Set SAMEDEAL_PUBLIC_URL, or have the proxy pass Host on. "
    "For another site's pages, see SAMEDEAL_ALLOWED_ORIGINS."
)


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.sockets: Counter[str] = Counter()
        """By address."""
        self._has_warned = False

    def address_of(self, peer: str, forwarded_for: list[str]) -> str:
        if not self._has_warned and (proxy := untrusted_proxy(peer, "".join(forwarded_for), self._settings)):
            self._has_warned = True
            logger.warning(
                "Requests come through a proxy that is not trusted, so all its visitors share one address's "
                f"limits. If it is yours, set SAMEDEAL_TRUSTED_PROXIES={proxy}."
            )
        return client_address(peer, forwarded_for, self._settings)

    def refusal(self, asking: Asking, address: str) -> tuple[HTTPStatus, str] | None:
        if not asking.is_allowed(self._settings):
            return HTTPStatus.FORBIDDEN, FOREIGN
        return (HTTPStatus.TOO_MANY_REQUESTS, CROWDED) if self.is_crowded(address) else None

    def is_crowded(self, address: str) -> bool:
        settings = self._settings
        return not settings.no_rate_limits and self.sockets[address] >= settings.sockets_per_address
