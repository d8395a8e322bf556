"""A club: its members and its link. Each change returns a new club, and does nothing the second time."""

from dataclasses import dataclass, replace

from samedeal_protocol.errors import Refusal

MAX_MEMBERS = 200
ID_LENGTH = 8


@dataclass(frozen=True)
class Club:
    id: str
    secret: str
    name: str
    members: tuple[str, ...]
    """In the order of joining. The first is the owner."""
    removed: tuple[str, ...] = ()
    """Those whom the present link does not let back in."""

    @property
    def code(self) -> str:
        """What the link carries. Its first part never changes, so an old link still serves a member."""
        return self.id + self.secret

    @property
    def owner(self) -> str:
        return self.members[0]

    def check_opens(self, player: str, code: str) -> None:
        if player in self.members:
            return
        if code != self.code:
            raise no_such_club()
        if player in self.removed:
            raise Refusal("not_allowed", "The owner has removed you from this club.")

    def check_member(self, player: str) -> None:
        if player not in self.members:
            raise Refusal("not_allowed", "This is for the club's members. Join it first.")

    def check_owner(self, player: str, action: str) -> None:
        if player != self.owner:
            raise Refusal("not_allowed", f"Only the club's owner can {action}.")

    def joined_by(self, player: str) -> "Club":
        if player in self.members:
            return self
        if len(self.members) >= MAX_MEMBERS:
            raise Refusal("not_allowed", f"This club already has {MAX_MEMBERS} members.")
        return replace(self, members=(*self.members, player))

    def without(self, player: str) -> "Club":
        return replace(self, members=tuple(member for member in self.members if member != player))

    def removing(self, player: str) -> "Club":
        if player == self.owner:
            raise Refusal("not_allowed", "The owner cannot be removed. Leave the club instead.")
        if player in self.members:
            return replace(self.without(player), removed=(*self.removed, player))
        if player not in self.removed:
            raise Refusal("not_found", "That player is not in this club.")
        return self

    def relinked(self, secret: str) -> "Club":
        return replace(self, secret=secret, removed=())


def no_such_club() -> Refusal:
    return Refusal("not_found", "There is no such club, or its link has been replaced.")
