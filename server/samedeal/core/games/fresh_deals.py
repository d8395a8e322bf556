"""Which race or round was last dealt each fresh deal, so that its cards are known when they are pasted."""

from pydantic_core import from_json, to_json

from samedeal.core.wiring import Service
from samedeal.model.calendar import DAY_MS
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.header import Header, Round
from samedeal.store.buckets import key_of
from samedeal.store.redis_client import Redis


class FreshDeals(Service):
    redis: Redis

    async def note(self, header: Header) -> None:
        if (occasion := header.round or header.race) and not (header.deal.chosen or header.deal.daily):
            key = key_of("contest", fingerprint_of(header.rules, header.deal))
            await self.redis.call("SET", key, to_json(occasion), "PX", DAY_MS)

    async def dealt_to(self, fingerprint: str) -> str | Round | None:
        """Returns a race's code or a round, which may be over by now."""
        occasion = from_json(await self.redis.call("GET", key_of("contest", fingerprint)) or b"null")
        return Round(*occasion) if isinstance(occasion, list) else occasion
