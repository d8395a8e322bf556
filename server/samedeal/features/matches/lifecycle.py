"""Moves a match on: its first game waits, and the second decides it.

A side that cannot count is unrated, and the other waits again, so that nobody can cancel a bad game.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import field
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.store import GameStore
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.store import MatchStore, Side
from samedeal.features.ratings.service import Finish, Ratings
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.ids import new_id
from samedeal.model.match import ANSWERED_WITHIN_MS
from samedeal.model.result import ranks, verdict
from samedeal.store.database import Database
from samedeal_protocol.answers import MatchStatus
from samedeal_protocol.fields import ChallengeName, Verdict

LOOK_AGAIN_MS = 60_000
"""A game's end moves its match on. The timer is for a game that Redis has lost."""
_STATUS: dict[Verdict, MatchStatus] = {"win": "won", "loss": "lost", "tie": "drawn"}


def finish_of(challenge: ChallengeName, games: Sequence[Game], held: Collection[str] = ()) -> Finish:
    ids = {game.header.owner: game.header.id for game in games}
    places = dict(zip(ids, ranks([game.result.score for game in games]), strict=True))
    return Finish(challenge, places, ids, held)


class MatchLifecycle(Service):
    store: MatchStore
    presence: MatchPresence
    games: GameStore
    ratings: Ratings
    contests: Contests
    changes: PlayerChanges
    clock: Clock
    database: Database
    players: PlayerStore
    careers: CareerStore
    pace: PaceCheck
    on_decided: list[Callable[[Side], Awaitable[None]]] = field(default_factory=list)
    """Steps of later features, in the same transaction. Each is given the side that had to wait."""

    async def advance(self, match: str) -> None:
        """Takes whatever step is due. Taking it twice makes no difference."""
        while sides := await self.store.sides_of(match):
            # Redis is asked first, since it forgets a game only after the database has it.
            in_redis = await self.games.have_events([side.game for side in sides])
            ended = {side.game: game for side in sides if (game := await self.games.get_past(side.game))}
            cut_off = {side.game for side in sides if await self._was_cut_off(side, ended)}
            players = [side.player for side in sides]
            is_complete = len(ended) == 2 and all(side.due_at for side in sides)
            locking = self.changes.changing if is_complete else self.database.transaction
            async with locking(*players):
                if await self.store.sides_of(match) == sides:
                    await self._take_step(sides, ended, set(in_redis), cut_off)
                    break

    async def advance_matches_of(self, player: str) -> None:
        for side in await self.store.open_of(player):
            await self.advance(side.match)

    async def abandon(self, player: str) -> None:
        """For a player who is being deleted. The timer then finds each of their rivals alone."""
        if matches := [side.match for side in await self.store.open_of(player)]:
            await self.store.make_due(matches, self.clock.now())

    async def _was_cut_off(self, side: Side, ended: Mapping[str, Game]) -> bool:
        """Whether an outage ended its play for good, while the outcome was still open."""
        game = ended.get(side.game) if side.status == "playing" else None
        outage = game and await self.presence.outage_that_cut_off(game)
        if not (game and outage):
            return False
        rival = next((other.result for other in ended.values() if other is not game), None)
        clock_ms = outage.began_at - game.header.dealt_at
        return not rival or not (
            verdict(game.result.score, rival.score) == "win" or (rival.won and clock_ms > rival.elapsed_ms)
        )

    async def _take_step(
        self, sides: list[Side], ended: Mapping[str, Game], in_redis: set[str], cut_off: set[str]
    ) -> None:
        now, standing = self.clock.now(), []
        accounts = await self.players.accounts(side.player for side in sides)
        for side in (side for side in sides if side.due_at):
            is_over = side.game in ended or (side.game not in in_redis and now >= side.deadline)
            is_spoilt = accounts[side.player].banned or side.game in cut_off
            if not is_spoilt and (side.game in ended or not is_over):
                standing.append(side)
            elif is_over:
                await self._close([side.closed("expired", now)], ended)
            else:
                await self.store.write(side._replace(due_at=max(now, side.deadline) + LOOK_AGAIN_MS))
        if len(standing) == 1 and standing[0].has_rival:
            standing = [standing[0]._replace(match=new_id(), has_rival=False)]
        if playing := [side for side in standing if side.game not in ended]:
            due_at = max(now, playing[0].deadline) + LOOK_AGAIN_MS
            await self.store.write(*(side._replace(due_at=due_at) for side in standing))
        elif len(standing) == 2:
            await self._close(decided := await self._decided(standing, ended), ended)
            for step in self.on_decided:
                await step(min(decided, key=lambda side: ended[side.game].last_at))
        elif standing:
            await self._wait(standing[0], ended)

    async def _wait(self, side: Side, ended: Mapping[str, Game]) -> None:
        now, expires_at = self.clock.now(), ended[side.game].last_at + ANSWERED_WITHIN_MS
        if now >= expires_at:
            await self._close([side.closed("expired", now)], ended)
        else:
            await self.store.write(side._replace(status="waiting", due_at=expires_at))

    async def _decided(self, sides: list[Side], ended: Mapping[str, Game]) -> list[Side]:
        games = [ended[side.game] for side in sides]
        challenge, idle = sides[0].challenge, [game.header.owner for game in games if not game.moves]
        rated = await self.ratings.rate(challenge, finish_of(challenge, games).places, games, left=idle)
        await self.ratings.count(finish_of(challenge, games, rated.too_fast), rated, f"match {challenge}")
        return [
            side.closed(
                _STATUS[verdict(mine.result.score, theirs.result.score)],
                self.clock.now(),
                rated.gain(side.player),
            )
            for side, mine, theirs in zip(sides, games, reversed(games), strict=True)
        ]

    async def _close(self, sides: Sequence[Side], ended: Mapping[str, Game]) -> None:
        """Only now does a game reach its player's profile, where a rival could have seen it."""
        await self.store.write(*sides)
        games = [ended[side.game] for side in sides if side.game in ended]

        def counting(game: Game, career: Career) -> Career:
            return career.after_game(game, self.contests.of(game.header).terms, self.pace.is_too_fast(game))

        await self.careers.amend_each((game.header.owner, partial(counting, game)) for game in games)
