"""The hourly limits on an address. They are counted in Redis, so they hold across nodes."""

from samedeal.model.daily import HOUR_MS
from samedeal.services.base import Service
from samedeal_protocol.errors import Refusal


class Quotas(Service):
    async def spend_new_player(self, address: str) -> None:
        await self._spend("players", address, self.settings.new_players_per_hour, "new players")

    async def spend_report(self, address: str) -> None:
        await self._spend("reports", address, self.settings.reports_per_hour, "reports")

    async def check_race_code(self, address: str, player: str, code: str) -> None:
        """Refuses to say whether a code exists once an address has guessed wrong too often."""
        if self.settings.no_rate_limits:
            return
        counters, now = self.store.counters, self.clock.now()
        if await counters.get("guesses", address, now) >= self.settings.race_guesses_per_hour:
            # One guesser in a classroom must not lock the others out of their own race.
            state = await self.store.races.get(code)
            if state is None or player not in state.race.seats:
                raise self._refusal("Too many wrong race codes have come from your address.")
        elif not await self.store.races.exists(code):
            await counters.add("guesses", address, now)

    async def _spend(self, kind: str, address: str, limit: int, what: str) -> None:
        if (
            not self.settings.no_rate_limits
            and await self.store.counters.add(kind, address, self.clock.now()) > limit
        ):
            raise self._refusal(f"Too many {what} have come from your address.")

    def _refusal(self, reason: str) -> Refusal:
        wait_ms = HOUR_MS - self.clock.now() % HOUR_MS
        minutes = -(-wait_ms // 60_000)
        return Refusal("rate_limited", f"{reason} Try again in {minutes} min.", retry_after_ms=wait_ms)
