"""Moves a race on when its time comes. Any node may do it, and any step may be done twice."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from samedeal.core.clock import Clock
from samedeal.core.games.replay import replayed
from samedeal.core.games.service import Games
from samedeal.core.hooks import Hooks
from samedeal.core.timers import Task, TimerStore
from samedeal.core.visibility import Visibility
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.races.seats import Seats
from samedeal.features.races.store import PRESENCE_LEASE_MS, RaceStore
from samedeal.features.ratings.service import Ratings
from samedeal.language.names import is_generated
from samedeal.model import match
from samedeal.model.game import Game
from samedeal.model.header import Deal
from samedeal.model.race import COUNTDOWN_MS, RACER_AWAY_MS, Progress, Race, RaceState
from samedeal_protocol.errors import Refusal


def found(state: RaceState | None) -> RaceState:
    if state is None:
        raise Refusal.of("no_such_race")
    return state


@dataclass(kw_only=True)
class RaceLifecycle:
    store: RaceStore
    seats: Seats
    claims: AttemptClaims
    ratings: Ratings
    games: Games
    visibility: Visibility
    timers: TimerStore
    hooks: Hooks
    clock: Clock

    async def advance(self, code: str) -> RaceState | None:
        """Takes every step that is due, and returns the race as it then stands."""
        while state := await self.store.get(code):
            moved_on = await self._next_step(state)
            if moved_on is None:
                return state
            await self.store.write(moved_on, state.revision)
        return None

    async def change(self, code: str, change: Callable[[Race], Race]) -> RaceState:
        """Applies `change` to the newest race. It must make no difference the second time."""
        while True:
            state = found(await self.advance(code))
            changed = change(state.race)
            if changed == state.race:
                return state
            if await self.store.write(changed, state.revision):
                return found(await self.advance(code))

    async def run_timer(self, code: str) -> None:
        if await self.advance(code) is None:
            await self.timers.drop(Task("race", code))

    async def advance_race_of(self, game: Game) -> None:
        if game.header.race:
            await self.advance(game.header.race)

    async def restore(self, code: str) -> None:
        state = await self.store.get(code)
        if state is None or state.race.due_at is None:
            return
        if state.race.status == "running":
            for player in state.race.seats:
                await self.games.create(state.race.header_for(player, self.clock.calendar))
        await self.timers.put(Task("race", code), state.race.due_at)

    async def restore_game(self, game: Game) -> None:
        if game.header.race:
            await self.store.set_progress(game.header.race, game)
        if game.header.bot:
            await self.timers.put(Task("bot", game.header.id), game.last_at)

    async def waits_for_nobody(self, state: RaceState) -> bool:
        """Whether each person has ended their game, or has been away for a minute."""
        now = self.clock.now()
        holdouts = state.absent_holdouts(now)
        if holdouts is None:
            return False
        # A program can play without following the race.
        games = [await self.games.find(state.race.seats[player]) for player in holdouts]
        return all(game is None or now - game.last_at >= RACER_AWAY_MS for game in games)

    async def is_in_duel_on(self, deal: Deal, player: str) -> bool:
        """A race on that deal would be a second look at its cards."""
        lock = (await self.visibility.locked_by(deal, [player])).get(player) if deal.chosen else None
        return lock is not None and lock.kind == "duel"

    async def _hurry_bots(self, state: RaceState) -> None:
        for bot in state.race.bots:
            if not state.has_ended(bot):
                await self.timers.put(Task("bot", state.race.seats[bot]), self.clock.now())

    async def _next_step(self, state: RaceState) -> Race | None:
        race, now = state.race, self.clock.now()
        is_due = race.due_at is not None and now >= race.due_at
        if race.owed:
            await self.hooks.run(lambda feature: feature.on_race_finished, race)
            return replace(race, owed=False)
        if race.status == "lobby" and is_due:
            return match.gathered(state, now)
        if race.status == "countdown" and is_due:
            return await self._deal(state)
        if race.status == "running" and (is_due or all(map(state.has_ended, race.seats))):
            return await self._finish(state)
        if race.status == "running" and await self.waits_for_nobody(state):
            if all(map(state.has_ended, race.bots)):
                return race.ending(now, "absence")
            await self._hurry_bots(state)
        if race.status != "finished" and (host := state.next_host(now)):
            return replace(race, host=host)
        return None

    async def _deal(self, state: RaceState) -> Race:
        race = state.race
        dealt = await asyncio.gather(*(self._deal_to(state, player) for player in race.seats))
        race = race.without(*(player for player, ok in zip(race.seats, dealt, strict=True) if not ok))
        await self.hooks.run(lambda feature: feature.on_race_started, race)
        return replace(race, status="running")

    async def _deal_to(self, state: RaceState, player: str) -> bool:
        header = state.race.header_for(player, self.clock.calendar)
        if await self._only_looked_in(state, player) or await self.is_in_duel_on(header.deal, player):
            return False
        if header.kind == "daily" and header.deal.daily:
            # Someone who is absent keeps their one attempt for later.
            is_here = state.seen_since(player, header.dealt_at - COUNTDOWN_MS - PRESENCE_LEASE_MS)
            claim = await (
                self.claims.claim(header) if is_here else self.claims.get(player, header.deal.daily)
            )
            if claim is None or claim.id != header.id:  # or they began it alone, during the countdown
                return False
        await self.games.create(header)
        if player in state.race.left:
            await self.games.time_out(header.id, at=header.dealt_at)
            await self.games.erasure.erase_if_orphaned(header)
        if header.bot:
            await self.timers.put(Task("bot", header.id), header.dealt_at)
        return True

    async def _only_looked_in(self, state: RaceState, player: str) -> bool:
        """Such as a chat's link scanner: it opened the invite, never played or took a name, and has gone."""
        race, players = state.race, self.seats.players
        if race.kind == "rated" or player == race.host or state.is_connected(player):
            return False
        return await players.is_guest(player) and is_generated((await players.account(player)).name)

    async def _finish(self, state: RaceState) -> Race:
        race = state.race
        ended = await asyncio.gather(*(self._at_the_finish(race, game) for game in race.seats.values()))
        games = [game for game in ended if game]
        await asyncio.gather(*(self.seats.release(player, race.code) for player in race.people))
        await self.hooks.run(lambda feature: feature.on_race_ending, race)
        # A deleted player's game has gone, but the race still has how far it got.
        standings = state.progress | {game.header.owner: Progress.of(game) for game in games}
        return await self.ratings.rate(race.finished(standings), games)

    async def _at_the_finish(self, race: Race, game_id: str) -> Game | None:
        assert race.ends_at is not None
        if race.kind != "daily":
            return await self.games.time_out(game_id, at=race.ends_at)
        game = await self.games.find(game_id)  # the end of a race on a daily closes nobody's attempt
        return await _as_it_stood(game, race.ends_at) if game and game.last_at > race.ends_at else game


async def _as_it_stood(game: Game, at: int) -> Game:
    then = Game.dealt(game.header)
    async for _, step in replayed(then, game.log):
        if step.last_at > at:
            break
        then = step
    return then
