"""Moves a match on: its first game waits, and the second decides it.

A side that cannot count is unrated, and the other waits again, so that nobody can cancel a bad game.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Flag, Rulings
from samedeal.core.games.store import GameStore
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.store import MatchStore, Side
from samedeal.features.ratings.service import Ratings
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.ids import new_id
from samedeal.model.match import ANSWERED_WITHIN_MS
from samedeal.model.rating import POINTS_PER_MU
from samedeal.model.result import verdict
from samedeal.store.database import Database
from samedeal_protocol.answers import MatchStatus
from samedeal_protocol.fields import Verdict

LOOK_AGAIN_MS = 60_000
"""A game's end moves its match on. The timer is for a game that Redis has lost."""
_STATUS: dict[Verdict, MatchStatus] = {"win": "won", "loss": "lost", "tie": "drawn"}


class MatchLifecycle(Service):
    store: MatchStore
    presence: MatchPresence
    games: GameStore
    ratings: Ratings
    changes: PlayerChanges
    timers: TimerStore
    clock: Clock
    database: Database
    rulings: Rulings
    players: PlayerStore
    careers: CareerStore
    pace: PaceCheck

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

    async def advance_match_of(self, game: Game) -> None:
        if game.header.kind == "match":
            advanced = None
            # A side whose rival has dropped out moves to a match of its own.
            while (side := await self.store.side(game.header.id)) and side.match != advanced:
                await self.advance(advanced := side.match)
            await self.presence.forget(game)

    async def run_timer(self, match: str) -> None:
        await self.advance(match)
        await self.timers.drop(Task("match", match))

    async def advance_matches_of(self, player: str) -> None:
        for side in await self.store.open_of(player):
            await self.advance(side.match)

    async def abandon(self, player: str) -> None:
        """For a player who is being deleted. The timer then finds each of their rivals alone."""
        if matches := [side.match for side in await self.store.open_of(player)]:
            await self.store.make_due(matches, self.clock.now())

    async def count_held(self, flag: Flag, back: bool) -> None:
        """A moderator has let a game count that came too fast, or has taken that back."""
        mine = await self.store.side(flag.game)
        sides = await self.store.sides_of(mine.match) if mine else []
        for side in sides:
            if change := (flag.changes or {}).get(side.player):
                points = round(POINTS_PER_MU * (change.reversed if back else change).mu)
                await self.store.write(side._replace(rating_change=(side.rating_change or 0) + points))
        games = [game for side in sides if (game := await self.games.get_past(side.game))]
        others = await self.rulings.of([side.game for side in sides if side != mine])
        if len(games) == 2 and set(others.values()) <= {"approved"}:
            await self.ratings.count_meeting(games, back=back)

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
            await self._close(await self._decided(standing, ended), ended)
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
        gains = await self.ratings.count_match(sides[0].challenge, games)
        return [
            side.closed(
                _STATUS[verdict(mine.result.score, theirs.result.score)], self.clock.now(), gains[side.player]
            )
            for side, mine, theirs in zip(sides, games, reversed(games), strict=True)
        ]

    async def _close(self, sides: Sequence[Side], ended: Mapping[str, Game]) -> None:
        """Only now does a game reach its player's profile, where a rival could have seen it."""
        await self.store.write(*sides)
        games = [ended[side.game] for side in sides if side.game in ended]
        await self.careers.amend_each(
            (
                game.header.owner,
                partial(Career.after_game, game=game, too_fast=self.pace.is_too_fast(game)),
            )
            for game in games
        )
