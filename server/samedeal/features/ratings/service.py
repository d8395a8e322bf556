"""Works out what a race or a match does to ratings, and counts it into its players' careers."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Rulings
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.model import rating
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.rating import Rated, Rating
from samedeal_protocol.fields import ChallengeName

_EARNEST_MOVES, _EARNEST_MS = 10, 30_000


class Finish(NamedTuple):
    """How the people in a race or a match came out."""

    ladder: ChallengeName | None
    places: Mapping[str, int]
    games: Mapping[str, str]
    """The id of each one's game."""
    held: Collection[str]
    """Those whose game came too fast. Until it is approved, it adds to no head-to-head record."""


class Ratings(Service):
    rulings: Rulings
    players: PlayerStore
    careers: CareerStore
    pace: PaceCheck
    clock: Clock

    async def rate(
        self,
        ladder: ChallengeName,
        places: Mapping[str, int],
        games: Sequence[Game],
        left: Collection[str],
        at_the_start: Mapping[str, Rating] | None = None,
    ) -> Rated:
        """Nothing is stored yet. A deleted player has no game, and has the rating of `at_the_start`."""
        accounts, careers = await self.players.accounts(places), await self.careers.of_each(places)
        judged = [] if all(account.bot for account in accounts.values()) else games
        too_fast = [game.header.owner for game in judged if self.pace.is_too_fast(game)]
        earnest = [game.header.owner for game in games if _is_earnest(game)]
        ratings = {**(at_the_start or {}), **{one: career.rating(ladder) for one, career in careers.items()}}
        field = [
            rating.Finisher(
                player,
                ratings[player],
                place,
                careers.get(player, Career()).runs,
                in_earnest=player in earnest,
                left=player in left,
                too_fast=player in too_fast,
            )
            for player, place in places.items()
        ]
        owed = {suspect: rating.withheld(field, suspect) for suspect in too_fast}
        return Rated({player: ratings[player] for player in places}, rating.changes(field), owed)

    async def count(
        self, finish: Finish, rated: Rated, occasion: str, uncounted: Collection[str] | None = None
    ) -> None:
        """Call it in the transaction that stores the race or decides the match."""
        ladder, places, now = finish.ladder, finish.places, self.clock.now()
        for player, owed in rated.too_fast.items():
            await self.rulings.hold(finish.games[player], occasion, ladder, owed)
        suspects = await self._suspects(finish)

        def counting(player: str, career: Career) -> Career:
            others = {one: places[one] for one in places if one != player and not suspects & {player, one}}
            career = career.after_race(places[player], others, ladder is not None, now)
            return career.rated(ladder, rated.changes[player]) if ladder else career

        players = [one for one in places if uncounted is None or one in uncounted]
        await self.careers.amend_each((one, partial(counting, one)) for one in players)

    async def recount(self, finish: Finish, player: str, counted: int) -> None:
        """Adds a held player's head-to-head results once they are approved, or with -1 takes them back."""
        places, left_out = finish.places, await self._suspects(finish) | {player}
        if player in places:
            others = {rival: place for rival, place in places.items() if rival not in left_out}
            met = {player: others} | {rival: {player: places[player]} for rival in others}
            change = partial(Career.after_race, now=self.clock.now()) if counted > 0 else Career.without_race
            await self.careers.amend_each(
                (one, partial(change, place=places[one], others=rivals, rated=finish.ladder is not None))
                for one, rivals in met.items()
            )

    async def _suspects(self, finish: Finish) -> set[str]:
        rulings = await self.rulings.of([finish.games[player] for player in finish.held])
        return {player for player in finish.held if rulings.get(finish.games[player]) != "approved"}


def _is_earnest(game: Game) -> bool:
    return game.moves >= _EARNEST_MOVES and game.elapsed_ms(game.last_at) >= _EARNEST_MS
