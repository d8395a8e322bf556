"""Places and points. They are worked out from the results, so a ban or a ruling needs no undoing."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from samedeal.model.result import Result, ranks

_SCORING_PLACES = 1000
# 100, 79, 69, 63, 58 and on down to 10: steep enough for five players, and long enough for thousands.
_POINTS = [round(100 / place ** (1 / 3)) for place in range(1, _SCORING_PLACES + 1)]


def points_for(place: int | None) -> int:
    return _POINTS[place - 1] if place and place <= _SCORING_PLACES else 0


class Entry(NamedTuple):
    name: str
    bot: bool
    banned: bool
    joined_at: int
    left: bool = False
    removed: bool = False

    @property
    def is_listed(self) -> bool:
        return not (self.banned or self.removed)

    @property
    def is_playing(self) -> bool:
        return self.is_listed and not self.left


class Score(NamedTuple):
    """Of a round in which a card was moved."""

    round: int
    home: int
    elapsed_ms: int
    flagged: str
    """The game's id if it came too fast, or else empty."""
    run: int = 0
    """In a party: the most moves in a row that each cleared a card."""


class Standing(NamedTuple):
    player: str
    rank: int
    points: int
    home: int
    elapsed_ms: int
    places: list[int | None]


def standings(
    entries: Mapping[str, Entry],
    scores: Mapping[str, Sequence[Score]],
    rounds: int,
    approved: Collection[str],
) -> list[Standing]:
    """A declared bot is listed, but takes no place. Until a round has ended, the newest entrant is first."""
    listed = sorted(
        (player for player in entries if entries[player].is_listed), key=lambda p: entries[p].joined_at
    )
    # Every result of a round has the same goal, so their order needs none.
    by_round: dict[int, dict[str, Result]] = defaultdict(dict)
    for player in listed:
        for score in () if entries[player].bot else scores.get(player, ()):
            if not score.flagged or score.flagged in approved:
                by_round[score.round][player] = Result(score.home, score.elapsed_ms)

    places: dict[str, list[int | None]] = {player: [None] * rounds for player in listed}
    totals = {player: [0, 0, 0] for player in listed}
    for number, results in by_round.items():
        for (player, result), place in zip(
            results.items(), ranks([r.score for r in results.values()]), strict=True
        ):
            places[player][number - 1], total = place, totals[player]
            total[0] += points_for(place)
            total[1] += result.home
            total[2] += result.elapsed_ms

    keys = {player: -(points << 60) - (home << 40) + ms for player, (points, home, ms) in totals.items()}
    in_order = sorted(listed if rounds else reversed(listed), key=keys.__getitem__)
    return [
        Standing(player, rank, totals[player][0], totals[player][1], totals[player][2], places[player])
        for player, rank in zip(in_order, ranks([keys[player] for player in in_order]), strict=True)
    ]
