"""Who gets a head start."""

from collections.abc import Collection, Mapping

from samedeal_protocol.fields import HeadStart

_LEVELS: tuple[HeadStart, ...] = ("none", "small", "large")


def by_standings(ranks: Mapping[str, int], round_winners: Collection[str]) -> dict[str, HeadStart]:
    """The lower half gets one. It is large for the lowest quarter, until they have won a round."""
    in_order = sorted(ranks.values())
    lower_half, lowest = in_order[(len(ranks) + 1) // 2 :], in_order[-max(1, len(ranks) // 4) :]
    return {
        player: "large" if rank >= lowest[0] and player not in round_winners else "small"
        for player, rank in ranks.items()
        if lower_half and rank >= lower_half[0] and rank > in_order[0]
    }


def after_race(places: Mapping[str, int], had: Mapping[str, HeadStart]) -> dict[str, HeadStart]:
    """What a rematch suggests: one step less for a winner, and one more for the lower half."""
    behind, suggested = by_standings(places, ()), {}
    for player, place in places.items():
        step = 1 if player in behind else -1 if place == 1 and behind else 0
        suggested[player] = max(0, min(_LEVELS.index(had.get(player, "none")) + step, 2))
    least = min(suggested.values(), default=0)  # One that everybody has helps nobody.
    return {player: _LEVELS[level - least] for player, level in suggested.items() if level > least}
