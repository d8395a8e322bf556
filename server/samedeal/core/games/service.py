"""Finding a game, beginning one, and adding to its log."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import field

from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.fresh_deals import FreshDeals
from samedeal.core.games.past import PastGames
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore
from samedeal.core.players.lists import OpenGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import Task, TimerStore
from samedeal.core.uptime import Uptime
from samedeal.core.wiring import Service
from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.lag import Delay
from samedeal.rules.position import Move
from samedeal.settings import Settings
from samedeal.store.errors import Unavailable
from samedeal.store.retention import Retention
from samedeal_protocol.errors import Refusal


class Stale(Refusal):
    """A wrong `seq`. The client is sent the game after the error."""

    def __init__(self, refusal: Refusal, game: Game) -> None:
        super().__init__(refusal.code, refusal.message, reason=refusal.reason, params=refusal.params)
        self.game = game


def with_game(refusal: Refusal, game: Game) -> Refusal:
    return Stale(refusal, game) if refusal.code == "stale" else refusal


class Games(Service):
    store: GameStore
    players: PlayerStore
    locks: DealLocks
    contests: Contests
    fresh_deals: FreshDeals
    timers: TimerStore
    uptime: Uptime
    settlement: Settlement
    open_games: OpenGames
    clock: Clock
    retention: Retention
    settings: Settings
    past_games: PastGames
    changed_here: dict[str, Game] = field(default_factory=dict)
    """The games that began or moved on this node, until the live list takes them."""

    async def find(self, game_id: str) -> Game | None:
        """A game that is out of time reads as ended. Its timer is what stores that."""
        game = await self.store.get(game_id)
        if game and (deadline := self._missed_deadline(game, self.clock.now())):
            return game.after(log.TIMEOUT, deadline)
        return game

    async def get(self, game_id: str) -> Game:
        game = await self.find(game_id)
        if game is None:
            raise Refusal.of("no_such_game")
        return game

    async def own(self, player: str, game_id: str) -> Game:
        game = await self.get(game_id)
        if game.header.owner != player:
            raise Refusal.of("not_own_game")
        return game

    async def create(self, header: Header, opening: Sequence[tuple[Move, int]] = ()) -> Game:
        """Stores a game, or returns it if it is there already."""
        await asyncio.gather(self._list_and_lock(header), self.fresh_deals.note(header))
        return await self.store.create(header, opening)

    async def begin(self, header: Header, opening: Sequence[tuple[Move, int]] = ()) -> Game:
        """`create`, for a player who has asked for the game."""
        game = await self.create(header, opening)
        self.changed_here[header.id] = game
        return game

    async def act(self, player: str, game_id: str, seq: int, event: str, delay: Delay | None = None) -> Game:
        """Adds a move, an undo, a finish or a resignation, and returns once it is stored."""
        game, now = self.store.guess(game_id), self.clock.now()
        outages = self.uptime.known_outages(game_id, now)
        if game and outages is not None and game.header.owner == player:
            game = game.after_outages(outages)
            may_append = self._refusal(game, seq, event) is None and not self._missed_deadline(game, now)
            if may_append and (after := await self.append_at(game, event, now, delay)):
                return after
        while True:  # The cache is only a guess, so nothing is refused without a look at Redis.
            game = await self.own(player, game_id)
            if game.already_has(seq, event):
                if game.ended:  # if only by the clock, the stored log is one event short
                    await self.time_out(game_id)
                if await self.store.confirm(game):
                    if game.ended and (unsettled := await self.store.get_open(game_id)):
                        await self.settlement.settle_soon(unsettled)
                    return game
            elif refusal := self._refusal(game, seq, event):
                raise with_game(refusal, game)
            elif after := await self._append(game, event, delay):
                return after

    async def resign(self, game_id: str) -> None:
        """Ends a game wherever it stands, if it is still there."""
        while (game := await self.find(game_id)) and not game.ended:
            if await self._append(game, log.RESIGN):
                return

    async def time_out(self, game_id: str, at: int | None = None) -> Game | None:
        """Ends a game that is out of time, or else at `at`, if that is given. Returns it as it is stored."""
        return await self._time_out(await self.store.get(game_id), at)

    async def _time_out(self, game: Game | None, at: int | None) -> Game | None:
        while game:
            ends_at = self._missed_deadline(game, self.clock.now()) or at
            if ends_at is None or game.ended:
                return game
            timed_out = game.after(log.TIMEOUT, ends_at)
            if await self.store.append(game, timed_out):
                self.changed_here[game.header.id] = timed_out
                return timed_out
            game = await self.store.get(game.header.id)
        return None

    async def run_timer(self, game_id: str) -> None:
        task, now = Task("game", game_id), self.clock.now()
        game = await self.store.get_open(game_id)
        if game and not game.ended:
            is_idle = game.header.deadline is None and now >= game.last_at + self.retention.idle_ms
            game = await self._time_out(game, at=game.last_at if is_idle else None)
        if game is None:
            await self.timers.drop(task)
        elif game.ended:
            await self.settlement.settle(game)
        elif game.header.deadline is None:
            await self._wait_until_idle(game)

    async def restore(self) -> None:
        """Sets up again all that follows from each game in Redis. One that the database has leaves it."""
        async for game in self.store.every_open():
            header = game.header
            if await self.past_games.existing([header.id]):
                await self.settlement.close(game, is_erased=True)
                continue
            await self.create(header)
            if at := game.last_at if game.ended else header.deadline:
                await self.timers.put(Task("game", header.id), at)
            elif game.seq > header.opening:
                await self._wait_until_idle(game)
            if game.ended or game.seq > header.opening:
                await self.store.keep_open(header.id)

    async def _list_and_lock(self, header: Header) -> None:
        await self.open_games.add(header.owner, header.id, self.clock.now())
        await self.locks.take(header)

    async def _wait_until_idle(self, game: Game) -> None:
        header = game.header
        await self._list_and_lock(header)  # Both would expire before the game does.
        await self.timers.put(Task("game", header.id), game.last_at + self.retention.idle_ms)
        # If the game ended meanwhile, the line above replaced the timer that would have settled it.
        if (latest := await self.store.get_open(header.id)) and latest.ended:
            await self.settlement.settle(latest)

    def _missed_deadline(self, game: Game, now: int) -> int | None:
        deadline = game.header.deadline
        if deadline is None or now < deadline or game.ended:
            return None
        if self.contests.of(game.header).terms.waits_out_outages:
            deadline = game.deadline_after_outages
        return deadline if now >= deadline else None

    def _is_casual(self, game: Game) -> bool:
        return self.contests.of(game.header).terms.is_casual

    def _refusal(self, game: Game, seq: int, event: str) -> Refusal | None:
        refusal = game.refusal(seq, event)
        if refusal is None and event == log.PAUSE and not self._is_casual(game):
            return Refusal.of("pause_in_practice_only")
        if refusal is None and seq >= self.settings.events_per_game and event not in (log.RESIGN, log.FINISH):
            return Refusal.of("move_limit", limit=self.settings.events_per_game)
        return refusal

    async def _append(self, game: Game, event: str, delay: Delay | None = None) -> Game | None:
        now = self.clock.now()
        return None if self._missed_deadline(game, now) else await self.append_at(game, event, now, delay)

    async def append_at(self, game: Game, event: str, at: int, delay: Delay | None = None) -> Game | None:
        """Stores an event that the caller has checked. None if the stored game is no longer `game`."""
        if delay and delay.offline_ms and not self._is_casual(game):
            delay = delay._replace(offline_ms=0)
        after = (game.after_delay(delay, at) if delay else game).after(event, at)
        if game.seq == 0 and event != log.RESIGN:
            self.players.keep_soon(game.header.owner)
        if not await self.store.append(game, after):
            return None
        self.changed_here[game.header.id] = after
        return after if after.status == "playing" else await self._settled(after)

    async def _settled(self, game: Game) -> Game:
        with suppress(Unavailable):
            if self._is_casual(game):  # Another node may have given a hint.
                game = await self.store.get_open(game.header.id) or game
            await self.settlement.settle_soon(game)
        return game
