"""What a party adds to an event's standings: head starts, who is climbing, and awards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from samedeal.core.games.replay import steps_not_undone
from samedeal.features.events.standings import Score, Standing
from samedeal.model.game import Game
from samedeal.model.head_start import by_standings
from samedeal_protocol.answers import Distinction
from samedeal_protocol.fields import HeadStart

_MOST_CLIMBING = 5
_SHORTEST_RUN = 3


def head_starts(rows: Sequence[Standing]) -> dict[str, HeadStart]:
    """Those who have not played yet get a small one, and take no place in the lower half from the others."""
    placed = {row.player: row.rank for row in rows if row.points}
    late: dict[str, HeadStart] = {row.player: "small" for row in rows if placed and not row.points}
    return late | by_standings(placed, {row.player for row in rows if 1 in row.places})


def climbing(rows: Sequence[Standing], before: Sequence[Standing]) -> list[str]:
    earlier = {row.player: row.rank for row in before if row.points}
    gains = {row.player: earlier.get(row.player, 0) - row.rank for row in rows}
    return sorted((one for one in gains if gains[one] > 0), key=lambda one: -gains[one])[:_MOST_CLIMBING]


async def longest_run(game: Game) -> int:
    """Of the player's own moves that stand. A head start and the finish play themselves."""
    rules, run, longest = game.header.rules, 0, 0
    for before, move in (await steps_not_undone(game))[game.header.opening :]:
        run = run + 1 if rules.after(before.position, move).home > before.position.home else 0
        longest = max(longest, run)
    return longest


def awards(
    rows: Sequence[Standing], scores: Mapping[str, Sequence[Score]], goal: int
) -> dict[str, Distinction]:
    """Each player has the first that is true of them. A result that waits for a moderator earns none."""
    played = [row for row in rows if scores.get(row.player)]
    placed = {row.player: [one for one in scores[row.player] if row.places[one.round - 1]] for row in played}
    wins = {player: [one.elapsed_ms for one in placed[player] if one.home == goal] for player in placed}
    runs = {player: max((one.run for one in placed[player]), default=0) for player in placed}
    best_run = max(runs.values(), default=0)
    quickest = min((ms for times in wins.values() for ms in times), default=None)
    leaps = {
        row.player: max((one - later for one, later in pairwise(filter(None, row.places))), default=0)
        for row in played
    }
    best_leap = max(leaps.values(), default=0)

    def true_of(row: Standing) -> Iterator[tuple[Distinction, object]]:
        *earlier, last = row.places
        yield "winner", row.rank == 1 and row.points
        yield "quickest_win", quickest in wins[row.player]
        yield "best_comeback", 0 < best_leap == leaps[row.player]
        yield "won_a_round", 1 in row.places
        yield "top_three", row.rank <= min(3, len(played) // 2) and row.points
        yield "longest_run", _SHORTEST_RUN <= runs[row.player] == best_run
        yield "cleared_every_deal", len(wins[row.player]) == len(row.places)
        yield "strong_finish", last and any(earlier) and last < min(filter(None, earlier))
        yield "cleared_a_deal", wins[row.player]
        yield "good_run", runs[row.player] >= _SHORTEST_RUN
        yield "played_every_round", len(scores[row.player]) == len(row.places)
        yield "joined_in", True

    given = {row.player: next(award for award, is_true in true_of(row) if is_true) for row in played}
    # In the order of the standings, the list would show who came last.
    return dict(sorted(given.items(), key=lambda one: (one[1] != "winner", one[0])))
