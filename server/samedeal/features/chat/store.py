"""A club's webhook and how it is doing, and how far each post has got."""

from typing import NamedTuple

from samedeal.features.chat.webhooks import Outcome
from samedeal.features.clubs.store import club_key
from samedeal.model.calendar import DAY_MS
from samedeal.store.database import Database

DONE = -1
_FAILURES_WORTH_TELLING = 3
_POST_KEPT_MS = 14 * DAY_MS


class Webhook(NamedTuple):
    address: str
    set_at: int
    posted_at: int | None
    problem: str | None
    failures: int
    """In a row."""
    not_before: int

    @property
    def is_failing(self) -> bool:
        return self.failures >= _FAILURES_WORTH_TELLING


class ChatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, club: str) -> Webhook | None:
        fields = {name: value.decode() for name, value in (await self._database.fields(_key(club))).items()}
        if "address" not in fields:
            return None
        set_at, posted_at, failures, not_before = (
            int(fields.get(name, 0)) for name in ("set_at", "posted_at", "failures", "not_before")
        )
        return Webhook(
            fields["address"], set_at, posted_at or None, fields.get("problem") or None, failures, not_before
        )

    async def set(self, club: str, address: str, now: int) -> None:
        fresh = ("posted_at", 0, "problem", "", "failures", 0, "not_before", 0)
        await self._database.call("HSET", _key(club), "address", address, "set_at", now, *fresh)

    async def erase(self, club: str) -> None:
        await self._database.call("DEL", _key(club))

    async def note(self, club: str, before: Webhook, outcome: Outcome, now: int) -> None:
        if outcome.problem is None:
            fields: tuple[str | int, ...] = ("posted_at", now, "problem", "", "failures", 0)
        else:
            failures = before.failures + (1 if outcome.may_pass else _FAILURES_WORTH_TELLING)
            fields = ("problem", outcome.problem, "failures", failures, "not_before", now + outcome.wait_ms)
        await self._database.run("if_exists", [_key(club)] * 2, "HSET", *fields)

    async def tries(self, club: str, post: str) -> int:
        """Or `DONE`."""
        return int(await self._database.call("GET", f"{_key(club)}:{post}") or 0)

    async def set_tries(self, club: str, post: str, tries: int) -> None:
        await self._database.call("SET", f"{_key(club)}:{post}", tries, "PX", _POST_KEPT_MS)


def _key(club: str) -> str:
    return f"{club_key(club)}:chat"
