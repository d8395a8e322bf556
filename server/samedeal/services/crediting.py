"""Works out what a race does to ratings, and counts games and races into careers."""

import asyncio
from dataclasses import replace

from samedeal.model import rating
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.services.base import Service
from samedeal.services.listing import Listing
from samedeal_protocol.fields import ChallengeName

_EARNEST_MOVES, _EARNEST_MS = 10, 30_000


class Crediting(Service):
    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._listing = listing

    async def credit_game(self, game: Game) -> None:
        header, too_fast = game.header, game.status == "won" and self._listing.is_too_fast(game)
        await self.store.careers.amend(
            header.owner, header.id, self.clock.now(), lambda career: career.after_game(game, too_fast)
        )

    async def rate(self, race: Race, games: list[Game]) -> Race:
        """A race that has just finished, with its changes of rating. Nothing is stored yet."""
        if not race.ladder or not race.owed:
            return race
        accounts = await self.store.players.accounts(race.standings)
        judged = [] if all(account.bot for account in accounts.values()) else games
        too_fast = [game.header.owner for game in judged if self._listing.is_too_fast(game)]
        lasted = [game.header.owner for game in games if game.elapsed_ms(game.last_at) >= _EARNEST_MS]
        field = []
        for player, place in race.places(race.standings).items():
            career, moves = await self.store.careers.get(player), race.standings[player].moves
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

    async def adjust(self, player: str, challenge: ChallengeName, change: rating.Change, mark: str) -> None:
        await self.store.careers.amend(
            player, mark, self.clock.now(), lambda career: career.rated(challenge, change)
        )
        await self._listing.post_rating(player, challenge)

    async def credit_race(self, race: Race) -> Race:
        places = {p: place for p, place in race.places(race.standings).items() if p not in race.bots}
        await asyncio.gather(*(self._credit_racer(race, player, places) for player in places))
        return replace(race, owed=False)

    async def _credit_racer(self, race: Race, player: str, places: dict[str, int]) -> None:
        now, suspects = self.clock.now(), race.too_fast.keys()
        others = {
            rival: place
            for rival, place in places.items()
            if rival != player and not suspects & {player, rival}
        }

        def crediting(career: Career) -> Career:
            career = career.after_race(places[player], others, race.ladder is not None, now)
            return career.rated(race.ladder, race.changes[player]) if race.ladder else career

        await self.store.careers.amend(player, f"race:{race.code}", now, crediting)
        if race.ladder:
            await self._listing.post_rating(player, race.ladder)
        if player in race.too_fast and (game := await self.store.games.get(race.seats[player])):
            await self._listing.flag(game, f"rated race {race.code}", race.ladder, race.too_fast[player])
