"""Deals a player the next puzzle, and rates the two against each other."""

import random
from collections.abc import Sequence
from dataclasses import replace

from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.puzzles.store import PuzzleStore, Stored
from samedeal.features.puzzles.supply import LEVELS, WITH_PUZZLES, PuzzleSupply
from samedeal.games import rules_from
from samedeal.model.calendar import HOUR_MS
from samedeal.model.career import Career
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header, Puzzle
from samedeal.model.ids import new_id
from samedeal.model.rating import NEW_PUZZLE_SIGMA, Rating, after_puzzle, puzzle_level_for
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

_OPEN_MS = 12 * HOUR_MS
_NEAR_ENOUGH = 4
"""In `mu`. If no puzzle is as near to the player's level, one try is made to find a nearer."""


class Puzzles(Service):
    store: PuzzleStore
    supply: PuzzleSupply
    games: Games
    past: PastGames
    feeds: GameFeeds
    settlement: Settlement
    players: PlayerStore
    careers: CareerStore
    visibility: Visibility
    capacity: Capacity
    clock: Clock

    @handles(cost=5, is_slow=True)
    async def puzzle(self, caller: Caller, request: requests.Puzzle) -> answers.Game:
        if request.challenge and request.challenge not in WITH_PUZZLES:
            raise Refusal.of("no_puzzles", game=CHALLENGES[request.challenge].title)
        player, game_id = caller.player, new_id(key=(key := caller.key_of(request)))
        game = await self.games.find(game_id) if key else None
        while not (game := game or await self._open(player)):
            self.capacity.take()
            chosen = await self._choose(player, request.challenge)
            await self.store.begin_try(player, chosen.puzzle.id, game_id)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    @handles(cost=2)
    async def again(self, caller: Caller, request: requests.PuzzleAgain) -> answers.Game:
        """It is not rated. Each ended try has one that follows it, so the request can be sent twice."""
        earlier = await self.games.own(caller.player, request.game)
        if not (puzzle := earlier.header.puzzle):
            raise Refusal.of("not_a_puzzle")
        if not earlier.ended:
            raise Refusal.of("game_not_ended")
        game_id, now = new_id(key=f"{caller.token} again {request.game}"), self.clock.now()
        if not (game := await self.games.find(game_id)):
            self.capacity.take()
            header = replace(earlier.header, id=game_id, dealt_at=now, deadline=now + HOUR_MS)
            game = await self.games.begin(replace(header, puzzle=puzzle._replace(is_first_try=False)))
        return await self.feeds.owners_snapshot(caller.outbox, game)

    @handles()
    async def rating(self, caller: Caller, request: requests.PuzzleRating) -> answers.PuzzleRating:
        rating = (await self.careers.get(caller.player)).puzzle_rating
        points = rating.points if rating else None
        return {"type": "puzzle_rating", "rating": points, "provisional": (rating or Rating()).provisional}

    async def rate(self, games: Sequence[Game]) -> None:
        """In the order of their puzzles, so that two settlements cannot wait for each other's rows."""
        tries = [(puzzle, game) for game in games if (puzzle := game.header.puzzle) and puzzle.is_first_try]
        for puzzle, game in sorted(tries, key=lambda one: one[0].id):
            await self._rate(game.header.owner, puzzle, game.status == "won")

    async def _rate(self, player: str, puzzle: Puzzle, is_solved: bool) -> None:
        stored, career = await self.store.get(puzzle.id), (await self.careers.of_each([player]))[player]
        before = career.puzzle_rating or Rating()
        # One that has left the store meanwhile was chosen to be at this level.
        its_rating = stored.rating if stored else Rating(puzzle_level_for(before), NEW_PUZZLE_SIGMA)
        mine, its = after_puzzle(before, its_rating, is_solved)
        await self.careers.write(
            {player: replace(career, puzzle_rating=before.after(mine))}, {player: career}
        )
        if (await self.players.account(player)).is_ranked:
            await self.store.rate(puzzle.id, its)
        await self.store.end_try(player, puzzle.id)

    async def _open(self, player: str) -> Game | None:
        """The try is noted first, and whoever finds it without its game deals that."""
        if not (noted := await self.store.open_try(player)):
            return None
        (puzzle, game_id), now = noted, self.clock.now()
        game = await self.games.time_out(game_id)
        if game is None and (stored := await self.store.get(puzzle)):
            rules = rules_from(CHALLENGES[stored.challenge].options | {"undo": "off"})
            header = Header(
                game_id, player, rules, Deal(start=stored.start), now, "puzzle", puzzle=stored.puzzle
            )
            game = await self.games.begin(replace(header, deadline=now + _OPEN_MS))
        if game and not game.ended:
            return game
        if game:
            await self.settlement.record(game)
        await self.store.end_try(player, puzzle)
        return None

    async def _choose(self, player: str, challenge: ChallengeName | None) -> Stored:
        career = await self.careers.get(player)
        challenge = challenge or random.choice(_known_to(career))
        level = puzzle_level_for(career.puzzle_rating or Rating())
        findable, has_looked = min(max(level, LEVELS[0]), LEVELS[1]), False
        while True:
            found = await self.store.nearest(player, challenge, level)
            if found and await self._is_withdrawn(found):
                await self.store.remove(found.puzzle.id)
            elif found and (
                has_looked or abs(found.rating.mu - level) <= abs(findable - level) + _NEAR_ENOUGH
            ):
                return found
            else:
                await self.supply.make(player, challenge, findable)
                has_looked = True

    async def _is_withdrawn(self, found: Stored) -> bool:
        """Its game or its player has since been hidden, or its deal is ranked again."""
        if not found.game:
            return False
        header, _ = await self.past.record(found.game) or (None, None)
        is_listed = await self.visibility.listed(None, [Mention(found.owner or "", found.game)])
        return not (header and is_listed) or await self.visibility.withholds_help(header)


def _known_to(career: Career) -> list[ChallengeName]:
    """A puzzle is no place to learn a game's rules."""
    return [name for name in WITH_PUZZLES if career.records(name).played] or WITH_PUZZLES[:1]
