"""A club is one JSON string, replaced whole if nobody else has changed it."""

from pydantic import TypeAdapter

from samedeal.model.club import Club
from samedeal.store.buckets import key_of
from samedeal.store.database import Database

_CLUB = TypeAdapter(Club)


def club_key(club_id: str) -> str:
    return key_of("club", club_id)


class ClubStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, club_id: str) -> Club | None:
        return (await self.read(club_id))[0]

    async def read(self, club_id: str) -> tuple[Club | None, bytes]:
        """The club, and the stored form that a write must name."""
        stored = await self._database.call("GET", club_key(club_id))
        return (_CLUB.validate_json(stored), stored) if stored else (None, b"")

    async def write(self, club: Club, read: bytes) -> bool:
        """A club without members is deleted."""
        record = _CLUB.dump_json(club, exclude_none=True) if club.members else b""
        return bool(await self._database.run("swap", [club_key(club.id)], read, record))
