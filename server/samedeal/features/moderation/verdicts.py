"""Everything that a ruling on a game changes, and changes back when it is undone."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from functools import partial

from samedeal.core.games.contests import Contests
from samedeal.core.games.past import PastGames
from samedeal.core.games.rulings import Rulings
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.wiring import Service
from samedeal.features.seasons.days import DailyPoints
from samedeal.model.career import Career
from samedeal.model.flag import Flag
from samedeal.model.header import Header
from samedeal.model.history import Ruling


class Verdicts(Service):
    rulings: Rulings
    contests: Contests
    careers: CareerStore
    changes: PlayerChanges
    past_games: PastGames
    points: DailyPoints
    on_ruled: list[Callable[[Header], Awaitable[None]]] = field(default_factory=list)
    """Steps of later features, in the same transaction."""

    async def rule(self, flag: Flag, ruling: Ruling | None) -> None:
        """Call it in a transaction."""
        async with self.changes.changing(*{flag.player, *(flag.changes or ())}):
            await self.rulings.set(flag.game, ruling)
            for date in (await self.past_games.dates_of([flag.game])).values():
                await self.points.forget(flag.player, date)
            attempts = await self.past_games.attempts(flag.player)
            await self.careers.amend_each([(flag.player, partial(Career.with_attempts, attempts=attempts))])
            counted = (ruling == "approved") - (flag.ruling == "approved")
            if counted and flag.ladder and flag.changes:
                await self.careers.amend_each(
                    (
                        player,
                        partial(
                            Career.rated, challenge=flag.ladder, change=owed if counted > 0 else owed.reversed
                        ),
                    )
                    for player, owed in flag.changes.items()
                )
            header, _ = await self.past_games.record(flag.game) or (None, b"")
            contest = self.contests.of(header) if header else self.contests.named(flag.kind)
            await contest.on_ruled(flag, header, counted)
            for step in self.on_ruled if header else ():
                assert header
                await step(header)
