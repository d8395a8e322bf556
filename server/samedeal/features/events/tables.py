"""Each edition's standings, kept on the node until its entries, its results or a ruling change."""

from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache

from samedeal.core.visibility import Visibility
from samedeal.features.events.standings import Standing, standings
from samedeal.features.events.store import EventStore, Results
from samedeal_protocol import answers

_CACHED_SCORES = 200_000
_CACHED_S = 300


@dataclass(frozen=True)
class Table:
    results: Results
    flagged: frozenset[str]
    approved: frozenset[str]

    @cached_property
    def rows(self) -> list[Standing]:
        return standings(self.results.entries, self.results.scores, self.results.rounds, self.approved)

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

    def is_playing(self, player: str) -> bool:
        entry = self.results.entries.get(player)
        return entry is not None and entry.is_playing

    def player(self, player: str) -> answers.Player:
        return {"id": player, "name": self.results.entries[player].name}

    def view(self, row: Standing) -> answers.EventStanding:
        view: answers.EventStanding = {
            "rank": row.rank,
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


class Tables:
    def __init__(self, store: EventStore, visibility: Visibility) -> None:
        self._store = store
        self._visibility = visibility
        self._cache: TTLCache[tuple[str, int], Table] = TTLCache(_CACHED_SCORES, _CACHED_S, getsizeof=_size)

    async def get(self, code: str, edition: int) -> Table:
        version, table = await self._store.results_version(code, edition), self._cache.get((code, edition))
        if table is None or table.results.version != version:
            results = await self._store.results(code, edition)
            flagged = frozenset(
                one.flagged for scores in results.scores.values() for one in scores if one.flagged
            )
            table = Table(results, flagged, frozenset())
        rulings = await self._visibility.rulings(table.flagged)
        approved = frozenset(game for game, ruling in rulings.items() if ruling == "approved")
        if approved != table.approved:
            table = Table(table.results, table.flagged, approved)
        self._cache[code, edition] = table
        return table


def _size(table: Table) -> int:
    return 10 + len(table.results.entries) * (1 + table.results.rounds)
