"""Works out what a race does to ratings, and counts games and races into careers."""

import asyncio
from dataclasses import replace

from samedeal.model import rating
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.services.base import Service
from samedeal.services.listing import Listing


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
        too_fast = tuple(game.header.owner for game in judged if self._listing.is_too_fast(game))
        field = []
        for player, place in race.places(race.standings).items():
            career = await self.store.careers.get(player)
            before = career.rating(race.ladder)
            field.append(
                rating.Finisher(player, before, place, career.runs, player in race.left, player in too_fast)
            )
        ratings = {finisher.player: finisher.rating for finisher in field}
        return replace(race, ratings=ratings, changes=rating.changes(field), too_fast=too_fast)

    async def credit_race(self, race: Race) -> Race:
        places = {p: place for p, place in race.places(race.standings).items() if p not in race.bots}
        await asyncio.gather(*(self._credit_racer(race, player, places) for player in places))
        return replace(race, owed=False)

    async def _credit_racer(self, race: Race, player: str, places: dict[str, int]) -> None:
        others, now = {rival: place for rival, place in places.items() if rival != player}, self.clock.now()

        def crediting(career: Career) -> Career:
            career = career.after_race(places[player], others, race.ladder is not None, now)
            return career.rated(race.ladder, race.changes[player]) if race.ladder else career

        await self.store.careers.amend(player, f"race:{race.code}", now, crediting)
        if race.ladder:
            await self._listing.post_rating(player, race.ladder)
        if player in race.too_fast and (game := await self.store.games.get(race.seats[player])):
            await self._listing.flag(game, f"rated race {race.code}")
