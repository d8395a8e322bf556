"""The daily challenges. The site's `Calendar` says when each begins and closes."""

import datetime
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, cast

from samedeal.games import GAMES, rules_from
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.fields import ChallengeName

DIFFICULTIES = range(1, 8)
_GRADES = (1, 1, 1, 2, 3, 5, 5)  # from Monday to Sunday
_SATURDAY = 5

CHALLENGES: dict[ChallengeName, Solitaire] = {
    cast(ChallengeName, name): rules_from({"game": game.game, **options, "undo": "safe"})
    for game in GAMES.values()
    for name, options in game.challenges.items()
}


class Daily(NamedTuple):
    challenge: ChallengeName
    date: datetime.date

    @property
    def rules(self) -> Solitaire:
        return CHALLENGES[self.challenge]

    @property
    def difficulty(self) -> int:
        """The one that it is meant to have."""
        return _GRADES[self.date.weekday()]

    @property
    def grades(self) -> Sequence[int]:
        """Those that will do. On a weekday a gentler deal is welcome, which also shortens the search."""
        return [self.difficulty] if self.date.weekday() >= _SATURDAY else range(1, self.difficulty + 1)

    @property
    def home_at_deal(self) -> int:
        return self.rules.deal(self.rules.deck).home


def challenge_like(rules: Solitaire) -> ChallengeName | None:
    """The challenge in which the same moves win."""
    return next((name for name, theirs in CHALLENGES.items() if theirs.play == rules.play), None)


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
