"""Each edition's standings, kept on the node until its entries, its results or a ruling change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache

from samedeal.core.wiring import Service
from samedeal.features.events import party
from samedeal.features.events.standings import Score, Standing, standings
from samedeal.features.events.store import EventStore, Results
from samedeal.model.history import Ruling
from samedeal_protocol import answers
from samedeal_protocol.fields import HeadStart

_CACHED_SCORES = 200_000
_CACHED_S = 300


@dataclass(frozen=True)
class Table:
    results: Results

    @cached_property
    def rows(self) -> list[Standing]:
        return self._after(self.results.rounds, self.results.scores)

    @cached_property
    def head_starts(self) -> dict[str, HeadStart]:
        """For the next round, if it is a party."""
        people = set(self.people)
        return party.head_starts([row for row in self.rows if row.player in people])

    @cached_property
    def climbing(self) -> list[answers.Player]:
        last, scores = self.results.rounds, self.results.scores
        earlier = {player: [one for one in scores[player] if one.round < last] for player in scores}
        return [self.player(one) for one in party.climbing(self.rows, self._after(last, earlier))]

    @cached_property
    def award_of(self) -> dict[str, answers.Distinction]:
        final = self.results.final
        if not (final and final.party and final.status == "finished"):
            return {}
        return party.awards(self.rows, self.results.scores, final.rules.goal)

    @cached_property
    def awards(self) -> list[answers.Award]:
        return [{"player": self.player(player), "award": award} for player, award in self.award_of.items()]

    def _after(self, rounds: int, scores: Mapping[str, Sequence[Score]]) -> list[Standing]:
        approved = {game for game, ruling in self.results.rulings.items() if ruling == "approved"}
        return standings(self.results.entries, scores, rounds, approved)

    @cached_property
    def is_provisional(self) -> bool:
        """Whether a result that could change the places is waiting for a moderator."""
        return (
            any(self.rounds_ruled(row.player, "too_fast") for row in self.rows)
            if self.results.rulings
            else False
        )

    @cached_property
    def by_player(self) -> dict[str, Standing]:
        return {row.player: row for row in self.rows}

    @cached_property
    def winners(self) -> list[answers.Player]:
        return [self.player(row.player) for row in self.rows[:3] if row.rank == 1 and row.points]

    @property
    def people(self) -> list[str]:
        """Those who play, without declared bots, from the first to join."""
        entries = self.results.entries
        return sorted(
            (one for one in entries if entries[one].is_playing and not entries[one].bot),
            key=lambda one: entries[one].joined_at,
        )

    def rounds_ruled(self, player: str, ruling: Ruling) -> list[int]:
        scores = self.results.scores.get(player, ())
        return [score.round for score in scores if self.results.rulings.get(score.flagged) == ruling]

    def is_playing(self, player: str) -> bool:
        entry = self.results.entries.get(player)
        return entry is not None and entry.is_playing

    def player(self, player: str) -> answers.Player:
        return {"id": player, "name": self.results.entries[player].name}

    def rank_of(self, row: Standing) -> int | None:
        return None if self.results.final and not self.rows[0].points else row.rank

    def view(self, row: Standing) -> answers.EventStanding:
        view: answers.EventStanding = {
            "rank": self.rank_of(row),
            "player": self.player(row.player),
            "points": row.points,
            "places": row.places,
            "home": row.home,
            "elapsed_ms": row.elapsed_ms,
        }
        entry = self.results.entries[row.player]
        if entry.bot:
            view["declared_bot"] = True
        if entry.left:
            view["left"] = True
        return view


class Tables(Service):
    store: EventStore

    def __post_init__(self) -> None:
        self._cache: TTLCache[tuple[str, int], Table] = TTLCache(_CACHED_SCORES, _CACHED_S, getsizeof=_size)

    async def get(self, code: str, edition: int) -> Table:
        return (await self.of(code, [edition]))[0]

    async def of(self, code: str, editions: Sequence[int]) -> list[Table]:
        versions, tables = await self.store.results_versions(code, editions), []
        for edition in editions:
            table = self._cache.get((code, edition))
            if table is None or table.results.version != versions.get(edition, 0):
                table = Table(await self.store.results(code, edition))
                if not self.store.in_transaction:  # What is read in one may yet be rolled back.
                    self._cache[code, edition] = table
            tables.append(table)
        return tables


def _size(table: Table) -> int:
    return 10 + len(table.results.entries) * (1 + table.results.rounds)
