"""Works out what a race or a match does to ratings, and counts it into its players' careers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Rulings
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.model import rating
from samedeal.model.account import Account
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.model.result import ranks
from samedeal_protocol.fields import ChallengeName

_EARNEST_MOVES, _EARNEST_MS = 10, 30_000


class Ratings(Service):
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
        careers, field = await self.careers.of_each(race.standings), []
        too_fast, by_player = self._too_fast(games, accounts), {game.header.owner: game for game in games}
        for player, place in race.places(race.standings).items():
            career, moves = careers.get(player, Career()), race.standings[player].moves
            field.append(
                rating.Finisher(
                    player,
                    career.rating(race.ladder) if accounts[player].exists else race.ratings[player],
                    place,
                    career.runs,
                    in_earnest=player in by_player and _is_earnest(by_player[player]),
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

    async def count_match(self, challenge: ChallengeName, games: Sequence[Game]) -> dict[str, int]:
        """Call it in the transaction that decides the match. Returns the points that each player gains."""
        players = [game.header.owner for game in games]
        careers = await self.careers.of_each(players)
        too_fast = self._too_fast(games, await self.players.accounts(players))
        field = [
            rating.Finisher(
                player,
                careers[player].rating(challenge),
                place,
                careers[player].runs,
                in_earnest=_is_earnest(game),
                left=game.moves == 0,
                too_fast=player in too_fast,
            )
            for player, game, place in zip(players, games, _places_of(games), strict=True)
        ]
        for header in (game.header for game in games if game.header.owner in too_fast):
            owed = rating.withheld(field, header.owner)
            await self.rulings.hold(header.id, f"match {challenge}", challenge, owed)
        changes = rating.changes(field)
        await self.adjust(challenge, changes)
        if not too_fast:
            await self.count_meeting(games, back=False)
        return {one.player: one.rating.after(changes[one.player]).points - one.rating.points for one in field}

    async def count_meeting(self, games: Sequence[Game], *, back: bool) -> None:
        """Adds a match to its players' head-to-head record, or takes it back."""
        places = dict(zip((game.header.owner for game in games), _places_of(games), strict=True))
        await self._meet(places, games[0].header.owner, rated=True, back=back)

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
        left_out = await self._suspects(race, games) - {player}
        await self._meet(
            {one: places[one] for one in places.keys() - left_out}, player, rated=rated, back=back
        )

    async def _meet(self, places: Mapping[str, int], player: str, *, rated: bool, back: bool) -> None:
        """Counts the meetings of `player` with each of the others."""
        others = {rival: place for rival, place in places.items() if rival != player}
        change = partial(Career.without_race) if back else partial(Career.after_race, now=self.clock.now())
        met = {player: others} | {rival: {player: places[player]} for rival in others}
        await self.careers.amend_each(
            (one, partial(change, place=places[one], others=rivals, rated=rated))
            for one, rivals in met.items()
        )

    def _too_fast(self, games: Sequence[Game], accounts: Mapping[str, Account]) -> list[str]:
        judged = [] if all(account.bot for account in accounts.values()) else games
        return [game.header.owner for game in judged if self.pace.is_too_fast(game)]

    async def _suspects(self, race: Race, games: Sequence[Game]) -> set[str]:
        """Those whose game is withheld as too fast, and so adds to no head-to-head record."""
        judged = games if race.kind == "daily" else ()
        held = {*race.too_fast, *(game.header.owner for game in judged if self.pace.is_too_fast(game))}
        rulings = await self.rulings.of([race.seats[player] for player in held])
        return {player for player in held if rulings.get(race.seats[player]) != "approved"}


def _places(race: Race) -> dict[str, int]:
    return {player: place for player, place in race.places(race.standings).items() if player not in race.bots}


def _places_of(games: Sequence[Game]) -> list[int]:
    return ranks([game.result.score for game in games])


def _is_earnest(game: Game) -> bool:
    return game.moves >= _EARNEST_MOVES and game.elapsed_ms(game.last_at) >= _EARNEST_MS
