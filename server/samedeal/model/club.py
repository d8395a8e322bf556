"""A club: its members and its link. Each change returns a new club, and does nothing the second time."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from samedeal_protocol.errors import Refusal

MAX_MEMBERS = 200
MAX_REMOVED = 200
ID_LENGTH = 8


@dataclass(frozen=True)
class Club:
    id: str
    secret: str
    name: str
    members: tuple[str, ...]
    """In the order of joining. The first is the owner."""
    removed: tuple[str, ...] = ()
    """The latest of those who were removed. The present link does not let them back in."""
    reader_secret: str | None = None
    language: str | None = None
    """Of its posts. None is the site's."""
    time_switches: tuple[datetime.date, ...] = ()
    """The days from which time stopped counting, and counted again, by turns."""
    founded_at: int = 0
    old_rule_until: int | None = None
    """The last moment of format 3. The days until then keep the points that it gave them."""

    @property
    def code(self) -> str:
        """What the link carries. Its first part never changes, so an old link still serves a member."""
        return self.id + self.secret

    @property
    def reader_code(self) -> str | None:
        """Of the link that shows the boards, and lets nobody join."""
        return self.reader_secret and self.id + self.reader_secret

    @property
    def owner(self) -> str:
        return self.members[0]

    def check_opens(self, player: str, code: str) -> None:
        if player in self.members:
            return
        if code not in (self.code, self.reader_code):
            raise Refusal.of("no_such_club")
        if player in self.removed:
            raise Refusal.of("removed_from_club")

    def check_member(self, player: str) -> None:
        if player not in self.members:
            raise Refusal.of("members_only")

    def check_owner(self, player: str, action: str) -> None:
        if player != self.owner:
            raise Refusal.of("owner_only", action=action)

    def joined_by(self, player: str) -> "Club":
        if player in self.members:
            return self
        if len(self.members) >= MAX_MEMBERS:
            raise Refusal.of("club_full", limit=MAX_MEMBERS)
        return replace(self, members=(*self.members, player))

    def without(self, player: str) -> "Club":
        return replace(self, members=tuple(member for member in self.members if member != player))

    def removing(self, player: str) -> "Club":
        if player == self.owner:
            raise Refusal.of("cannot_remove_owner")
        if player in self.members:
            return replace(self.without(player), removed=(*self.removed, player)[-MAX_REMOVED:])
        if player not in self.removed:
            raise Refusal.of("player_not_a_member")
        return self

    def time_counts_on(self, date: datetime.date) -> bool:
        return sum(switch <= date for switch in self.time_switches) % 2 == 0

    def with_time_counting(self, counts: bool, today: datetime.date) -> "Club":
        """From today, since a finished day keeps its points."""
        earlier = tuple(switch for switch in self.time_switches if switch < today)
        is_so_already = (len(earlier) % 2 == 0) == counts
        return replace(self, time_switches=earlier if is_so_already else (*earlier, today))

    def relinked(self, secret: str) -> "Club":
        return replace(self, secret=secret, removed=(), reader_secret=None)


class Membership(NamedTuple):
    player: str
    joined_at: int
    left_at: int | None


def members_at(memberships: Sequence[Membership], moment: int) -> tuple[str, ...]:
    return tuple(
        one.player
        for one in memberships
        if one.joined_at < moment and (one.left_at is None or one.left_at >= moment)
    )
