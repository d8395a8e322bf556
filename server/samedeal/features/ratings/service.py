"""Works out what a race does to ratings, and counts it into its players' careers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Rulings
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.features.ratings.ladders import Ladders
from samedeal.model import rating
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal_protocol.fields import ChallengeName

_EARNEST_MOVES, _EARNEST_MS = 10, 30_000


@dataclass(kw_only=True)
class Ratings:
    ladders: Ladders
    rulings: Rulings
    players: PlayerStore
    careers: CareerStore
    pace: PaceCheck
    clock: Clock

    async def rate(self, race: Race, games: list[Game]) -> Race:
        """A race that has just finished, with its changes of rating. Nothing is stored yet."""
        if not race.ladder or not race.counts:
            return race
        accounts = await self.players.accounts(race.standings)
        judged = [] if all(account.bot for account in accounts.values()) else games
        too_fast = [game.header.owner for game in judged if self.pace.is_too_fast(game)]
        lasted = [game.header.owner for game in games if game.elapsed_ms(game.last_at) >= _EARNEST_MS]
        field, careers = [], await self.careers.of_each(race.standings)
        for player, place in race.places(race.standings).items():
            career, moves = careers.get(player, Career()), race.standings[player].moves
            field.append(
                rating.Finisher(
                    player,
                    career.rating(race.ladder) if accounts[player].exists else race.ratings[player],
                    place,
                    career.runs,
                    in_earnest=player in lasted and moves >= _EARNEST_MOVES,
                    left=player in race.left or moves == 0,
                    too_fast=player in too_fast,
                )
            )
        return replace(
            race,
            ratings={finisher.player: finisher.rating for finisher in field},
            changes=rating.changes(field),
            too_fast={suspect: rating.withheld(field, suspect) for suspect in too_fast},
        )

    async def count_race(self, race: Race, games: Sequence[Game], uncounted: Collection[str]) -> None:
        """Call it in the transaction that stores the race."""
        for player, changes in race.too_fast.items():
            await self.rulings.hold(race.seats[player], f"rated race {race.code}", race.ladder, changes)
        places, suspects, now = _places(race), await self._suspects(race, games), self.clock.now()

        def counting(player: str, career: Career) -> Career:
            others = {
                one: place for one, place in places.items() if one != player and not suspects & {player, one}
            }
            career = career.after_race(places[player], others, race.kind == "rated", now)
            return career.rated(race.ladder, race.changes[player]) if race.ladder else career

        await self.careers.amend_each((one, partial(counting, one)) for one in places if one in uncounted)

    async def adjust(self, challenge: ChallengeName, changes: Mapping[str, rating.Change]) -> None:
        await self.careers.amend_each(
            (player, partial(Career.rated, challenge=challenge, change=change))
            for player, change in changes.items()
        )

    async def count_meetings(self, race: Race, games: Sequence[Game], player: str, *, back: bool) -> None:
        """Adds a held racer's head-to-head results once they are approved, or takes them back."""
        places, rated = _places(race), race.kind == "rated"
        if not race.counts or player not in places:
            return
        left_out = {player, *await self._suspects(race, games)}
        others = {rival: place for rival, place in places.items() if rival not in left_out}
        change = partial(Career.without_race) if back else partial(Career.after_race, now=self.clock.now())
        met = {player: others} | {rival: {player: places[player]} for rival in others}
        await self.careers.amend_each(
            (one, partial(change, place=places[one], others=rivals, rated=rated))
            for one, rivals in met.items()
        )

    async def _suspects(self, race: Race, games: Sequence[Game]) -> set[str]:
        """Those whose game is withheld as too fast, and so adds to no head-to-head record."""
        judged = games if race.kind == "daily" else ()
        held = {*race.too_fast, *(game.header.owner for game in judged if self.pace.is_too_fast(game))}
        rulings = await self.rulings.of([race.seats[player] for player in held])
        return {player for player in held if rulings.get(race.seats[player]) != "approved"}


def _places(race: Race) -> dict[str, int]:
    return {player: place for player, place in race.places(race.standings).items() if player not in race.bots}
