"""Works out what a race does to ratings, and counts it into its players' careers."""

import asyncio
from dataclasses import dataclass, replace

from samedeal.core.clock import Clock
from samedeal.core.games.store import GameStore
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
    games: GameStore
    players: PlayerStore
    careers: CareerStore
    pace: PaceCheck
    clock: Clock

    async def rate(self, race: Race, games: list[Game]) -> Race:
        """A race that has just finished, with its changes of rating. Nothing is stored yet."""
        if not race.ladder or not race.owed:
            return race
        accounts = await self.players.accounts(race.standings)
        judged = [] if all(account.bot for account in accounts.values()) else games
        too_fast = [game.header.owner for game in judged if self.pace.is_too_fast(game)]
        lasted = [game.header.owner for game in games if game.elapsed_ms(game.last_at) >= _EARNEST_MS]
        field = []
        for player, place in race.places(race.standings).items():
            career, moves = await self.careers.get(player), race.standings[player].moves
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

    async def count_race(self, race: Race) -> None:
        places = {p: place for p, place in race.places(race.standings).items() if p not in race.bots}
        suspects = await self._suspects(race)
        await asyncio.gather(*(self._count_for(race, player, places, suspects) for player in places))

    async def adjust(self, player: str, challenge: ChallengeName, change: rating.Change, mark: str) -> None:
        await self.careers.amend(
            player, mark, self.clock.now(), lambda career: career.rated(challenge, change)
        )
        await self.ladders.update(player, challenge)

    async def _suspects(self, race: Race) -> set[str]:
        """Those whose game is withheld as too fast, and so adds to no head-to-head record."""
        if race.kind != "daily":
            return set(race.too_fast)
        games = await asyncio.gather(*map(self.games.get, race.seats.values()))
        return {game.header.owner for game in games if game and self.pace.is_too_fast(game)}

    async def _count_for(self, race: Race, player: str, places: dict[str, int], suspects: set[str]) -> None:
        now = self.clock.now()
        others = {
            rival: place
            for rival, place in places.items()
            if rival != player and not suspects & {player, rival}
        }

        def counting(career: Career) -> Career:
            career = career.after_race(places[player], others, race.kind == "rated", now)
            return career.rated(race.ladder, race.changes[player]) if race.ladder else career

        await self.careers.amend(player, f"race:{race.code}", now, counting)
        if race.ladder:
            await self.ladders.update(player, race.ladder)
