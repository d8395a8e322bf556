"""Which sockets get in."""

from collections import Counter
from http import HTTPStatus

from samedeal.language import message
from samedeal.net.origins import Asking
from samedeal.settings import Settings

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

    def refusal(self, asking: Asking, address: str) -> tuple[HTTPStatus, str] | None:
        if not asking.is_allowed(self._settings):
            return HTTPStatus.FORBIDDEN, FOREIGN
        return (HTTPStatus.TOO_MANY_REQUESTS, CROWDED) if self.is_crowded(address) else None

    def is_crowded(self, address: str) -> bool:
        settings = self._settings
        return not settings.no_rate_limits and self.sockets[address] >= settings.sockets_per_address
