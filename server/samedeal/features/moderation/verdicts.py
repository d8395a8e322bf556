"""Everything that a ruling on a game changes, and changes back when it is undone."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from functools import partial

from samedeal.core.games.past import PastGames
from samedeal.core.games.rulings import Flag, Rulings
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.wiring import Service
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.past import PastRaces
from samedeal.features.races.store import RaceStore
from samedeal.features.ratings.service import Ratings
from samedeal.model.career import Career
from samedeal.model.header import Header
from samedeal.model.history import Ruling
from samedeal.store.database import Database


class Verdicts(Service):
    rulings: Rulings
    careers: CareerStore
    changes: PlayerChanges
    ratings: Ratings
    races: RaceLifecycle
    past_games: PastGames
    database: Database
    race_store: RaceStore
    past_races: PastRaces
    on_ruled: list[Callable[[Header], Awaitable[None]]] = field(default_factory=list)
    """Steps of later features, in the same transaction."""
    on_counted: list[Callable[[Flag, bool], Awaitable[None]]] = field(default_factory=list)
    """The same, for a game that is approved, or with True for one that no longer is."""

    async def rule(self, flag: Flag, ruling: Ruling | None) -> None:
        """Call it in a transaction."""
        async with self.changes.changing(*{flag.player, *(flag.changes or ())}):
            before = flag.ruling
            await self.rulings.set(flag.game, ruling)
            attempts = await self.past_games.attempts(flag.player)
            await self.careers.amend_each([(flag.player, partial(Career.with_attempts, attempts=attempts))])
            header, _ = await self.past_games.record(flag.game) or (None, b"")
            if "approved" in (before, ruling) and before != ruling:
                await self._count(flag, header, back=before == "approved")
            if header and header.race:
                self.database.after_commit(partial(self.race_store.touch, header.race))
            for step in self.on_ruled if header else ():
                assert header
                await step(header)

    async def _count(self, flag: Flag, header: Header | None, back: bool) -> None:
        if flag.ladder and flag.changes:
            changes = {player: change.reversed if back else change for player, change in flag.changes.items()}
            await self.ratings.adjust(flag.ladder, changes)
        for step in self.on_counted:
            await step(flag, back)
        if header and header.race and (state := await self.past_races.get(header.race)):
            games = await self.races.games_in(state.race)
            await self.ratings.count_meetings(state.race, games, flag.player, back=back)
