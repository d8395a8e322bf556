"""Moves a match on: its first game waits, and the second decides it, unless it expires."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Flag
from samedeal.core.games.store import GameStore
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.timers import Task, TimerStore
from samedeal.features.matches.store import MatchStore, Side
from samedeal.features.ratings.service import Ratings
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.match import ANSWERED_WITHIN_MS, TIME_LIMIT_S
from samedeal.model.rating import POINTS_PER_MU
from samedeal.model.result import verdict
from samedeal_protocol.answers import MatchStatus
from samedeal_protocol.fields import Verdict

LOOK_AGAIN_MS = 60_000
"""A game's end moves its match on. The timer is for a game that Redis has lost."""
_STATUS: dict[Verdict, MatchStatus] = {"win": "won", "loss": "lost", "tie": "drawn"}


@dataclass(kw_only=True)
class MatchLifecycle:
    store: MatchStore
    games: GameStore
    ratings: Ratings
    changes: PlayerChanges
    timers: TimerStore
    clock: Clock

    async def advance(self, match: str) -> None:
        """Takes whatever step is due. Taking it twice makes no difference."""
        while sides := await self.store.sides_of(match):
            # Redis is asked first, since it forgets a game only after the database has it.
            in_redis = await self.games.have_events([side.game for side in sides])
            ended = {side.game: game for side in sides if (game := await self.games.get_past(side.game))}
            players = [side.player for side in sides]
            is_complete = len(ended) == 2 and all(side.due_at for side in sides)
            locking = self.changes.changing if is_complete else self.changes.database.transaction
            async with locking(*players):
                if await self.store.sides_of(match) == sides:
                    await self._take_step(sides, ended, set(in_redis))
                    break

    async def advance_match_of(self, game: Game) -> None:
        if game.header.kind == "match" and (side := await self.store.side(game.header.id)):
            await self.advance(side.match)

    async def run_timer(self, match: str) -> None:
        await self.advance(match)
        await self.timers.drop(Task("match", match))

    async def expire_if_banned(self, player: str) -> None:
        if (await self.changes.players.account(player)).banned:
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
        others = await self.ratings.rulings.of([side.game for side in sides if side != mine])
        if len(games) == 2 and set(others.values()) <= {"approved"}:
            await self.ratings.count_meeting(games, back=back)

    async def _take_step(self, sides: list[Side], ended: Mapping[str, Game], in_redis: set[str]) -> None:
        now, open_sides = self.clock.now(), [side for side in sides if side.due_at]
        accounts = await self.changes.players.accounts(side.player for side in sides)
        playing = [
            side
            for side in open_sides
            if side.game not in ended
            and (side.game in in_redis or now < side.started_at + 1000 * TIME_LIMIT_S)
        ]
        over = [side for side in open_sides if side not in playing]
        is_spoilt = (
            len(open_sides) < 1 + sides[0].has_rival
            or any(account.banned for account in accounts.values())
            or any(side.game not in ended for side in over)
        )
        if is_spoilt:
            await self._close([side.closed("expired", now) for side in over], ended)
        elif len(over) == 2:
            await self._close(await self._decided(over, ended), ended)
        elif over and not sides[0].has_rival:
            expires_at = ended[over[0].game].last_at + ANSWERED_WITHIN_MS
            if now >= expires_at:
                await self._close([over[0].closed("expired", now)], ended)
            else:
                await self.store.write(over[0]._replace(status="waiting", due_at=expires_at))
        if playing:
            waiting = playing if is_spoilt else open_sides
            due_at = max(now, playing[0].started_at + 1000 * TIME_LIMIT_S) + LOOK_AGAIN_MS
            await self.store.write(*(side._replace(due_at=due_at) for side in waiting))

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
        await self.ratings.careers.amend_each(
            (
                game.header.owner,
                partial(Career.after_game, game=game, too_fast=self.ratings.pace.is_too_fast(game)),
            )
            for game in games
        )
