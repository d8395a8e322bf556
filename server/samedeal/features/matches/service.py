"""Starts a match: on the deal of one that is waiting for an answer, or else on a fresh deal."""

from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.deals.supply import DealSupply
from samedeal.features.matches.lifecycle import LOOK_AGAIN_MS, MatchLifecycle
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.store import MatchStore, Side
from samedeal.model.daily import CHALLENGES
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_id
from samedeal.model.match import TIME_LIMIT_S, best_to_answer
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

_TIME_LIMIT_MS = 1000 * TIME_LIMIT_S


class Matches(Service):
    database: Database
    store: MatchStore
    lifecycle: MatchLifecycle
    supply: DealSupply
    presence: MatchPresence
    games: Games
    feeds: GameFeeds
    players: PlayerStore
    careers: CareerStore
    capacity: Capacity
    clock: Clock
    settings: Settings
    settlement: Settlement

    @handles(cost=10, is_slow=True)
    async def match_play(self, caller: Caller, request: requests.MatchPlay) -> answers.Game:
        game = await self._play(caller.player, request.challenge, caller.key_of(request))
        await self.presence.begin(caller, game)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def _play(self, player: str, challenge: ChallengeName, key: str | None) -> Game:
        game_id = new_id(key=key)
        if key and (side := await self.store.side(game_id)):
            return await self._dealt(side) or await self.games.get(game_id)
        while True:
            side = await self._playing(player, challenge) or await self._seat(player, challenge, game_id)
            game = await self._dealt(side)
            if not game and side.game == game_id and side.status != "playing":
                raise Refusal.of("no_such_game")
            if game and (not game.ended or side.game == game_id):
                return game
            if game:  # It has only just ended, or has run out of time.
                await self.settlement.record(await self.games.time_out(side.game) or game)
            await self.lifecycle.advance(side.match)

    async def in_play(self, player: str) -> list[Game | None]:
        sides = await self.store.open_of(player)
        return [await self.games.find(side.game) for side in sides if side.status == "playing"]

    async def _playing(self, player: str, challenge: ChallengeName) -> Side | None:
        sides = await self.store.open_of(player)
        return next((one for one in sides if (one.challenge, one.status) == (challenge, "playing")), None)

    async def _seat(self, player: str, challenge: ChallengeName, game_id: str) -> Side:
        account = await self.players.account(player)
        account.check_not_banned()
        self.capacity.take()
        points, fresh = (await self.careers.get(player)).rating(challenge).points, None
        while True:
            now = self.clock.now()
            waiting = await self.store.waiting(challenge, for_bots=account.bot, other_than=player, now=now)
            answered = best_to_answer(waiting, points, now)
            if not (answered or fresh):
                await self._check_room(player)
                fresh = await self.supply.winnable_deal(player, CHALLENGES[challenge], None)
                continue
            due_at = now + _TIME_LIMIT_MS + LOOK_AGAIN_MS
            mine = Side(
                game_id, new_id(), player, challenge, "playing", points, now, False, None, None, due_at
            )
            async with self.database.transaction(player, *([answered.player] if answered else [])):
                from_another_tab = await self.store.side(game_id) or await self._playing(player, challenge)
                if from_another_tab:
                    return from_another_tab
                if (
                    sides := await self._answering(mine, answered.match)
                    if answered
                    else _opening(mine, fresh)
                ):
                    await self.store.write(*sides)
                    await self.players.keep(player)
                    return sides[0]

    async def _answering(self, mine: Side, match: str) -> list[Side]:
        """Returns both sides, or none if someone else was quicker."""
        for theirs in await self.store.sides_of(match):
            if theirs.status == "waiting" and not theirs.has_rival:
                mine = mine._replace(
                    match=match, seed=theirs.seed, fingerprint=theirs.fingerprint, seen_by=theirs.seen_by
                )
                return [mine.meeting(theirs.player), theirs.meeting(mine.player)._replace(due_at=mine.due_at)]
        return []

    async def _check_room(self, player: str) -> None:
        if len(await self.store.open_of(player)) >= (limit := self.settings.matches_per_player):
            raise Refusal.of("match_limit", limit=limit)

    async def _dealt(self, side: Side) -> Game | None:
        """The side comes first, so a request that is sent again deals the game that a fault left out."""
        game = await self.games.find(side.game)
        if game or side.status != "playing" or self.clock.now() >= side.deadline:
            return game
        rules, deal = CHALLENGES[side.challenge], Deal(side.seed, winnable=True)
        return await self.games.begin(
            Header(side.game, side.player, rules, deal, side.started_at, "match", deadline=side.deadline)
        )


def _opening(mine: Side, fresh: Deal | None) -> list[Side]:
    assert fresh
    return [mine._replace(seed=fresh.seed, fingerprint=fingerprint_of(CHALLENGES[mine.challenge], fresh))]
