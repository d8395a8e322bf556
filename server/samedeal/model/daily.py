"""The calendar and the rules of the daily challenges."""

import datetime
from hashlib import sha256
from typing import NamedTuple

from samedeal.rules import rules_from
from samedeal.rules.cards import DECK
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.fields import ChallengeName

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
DIFFICULTIES = range(1, 8)
_GRADES = ((1, 1, 1, 1, 2, 2, 2), (3, 3, 3, 3, 4, 4, 4), (5, 5, 5, 6, 6, 7, 7))  # each from Monday to Sunday
_EPOCH = datetime.date(1970, 1, 1)

CHALLENGES: dict[ChallengeName, Solitaire] = {
    "klondike-1": rules_from({"game": "klondike", "draw": 1, "undo": "safe"}),
    "klondike-3": rules_from({"game": "klondike", "draw": 3, "undo": "safe"}),
    "calculation": rules_from({"game": "calculation", "must_play": True, "undo": "safe"}),
}


def date_at(now: int) -> datetime.date:
    return _EPOCH + datetime.timedelta(days=now // DAY_MS)


class Daily(NamedTuple):
    challenge: ChallengeName
    date: datetime.date

    @classmethod
    def at(cls, challenge: ChallengeName, now: int) -> "Daily":
        return cls(challenge, date_at(now))

    @property
    def rules(self) -> Solitaire:
        return CHALLENGES[self.challenge]

    @property
    def difficulty(self) -> int:
        """The one that it is meant to have. The challenges take turns at being easy, middling and hard."""
        turn = (self.date.toordinal() + list(CHALLENGES).index(self.challenge)) % len(_GRADES)
        return _GRADES[turn][self.date.weekday()]

    @property
    def home_at_deal(self) -> int:
        return self.rules.deal(DECK).home

    @property
    def next_at(self) -> int:
        return ((self.date - _EPOCH).days + 1) * DAY_MS

    @property
    def closes_at(self) -> int:
        """An hour into the next day, so that a game begun just before midnight can be finished."""
        return self.next_at + HOUR_MS


def challenge_like(rules: Solitaire) -> ChallengeName | None:
    """The challenge in which the same moves win."""
    return next((name for name, theirs in CHALLENGES.items() if theirs.play == rules.play), None)


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
