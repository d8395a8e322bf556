"""Moves a race on when its time comes. Any node may do it, and any step may be done twice."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from samedeal.core.clock import Clock
from samedeal.core.games.replay import as_it_stood
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore
from samedeal.core.lifecycle import Lifecycle
from samedeal.core.live import LiveStore
from samedeal.core.pace import PaceCheck
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import Task, TimerStore
from samedeal.core.visibility import Visibility
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.races.past import PastRaces
from samedeal.features.races.seats import Seats
from samedeal.features.races.store import PRESENCE_LEASE_MS, RaceStore
from samedeal.features.ratings.ladders import Ladders
from samedeal.features.ratings.service import Finish, Ratings
from samedeal.language.names import is_generated
from samedeal.model import match
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.race import COUNTDOWN_MS, RACER_AWAY_MS, Progress, Race, RaceState
from samedeal.model.rating import Rated
from samedeal.store.database import Database
from samedeal.store.errors import DatabaseUnavailable
from samedeal_protocol.errors import Refusal

_LATE_MS = 15_000
"""Any later, a daily's one attempt would begin with that time lost, and an open table has shown its cards."""
_NOTICED_WITHIN_MS = 500


def found(state: RaceState | None) -> RaceState:
    if state is None:
        raise Refusal.of("no_such_race")
    return state


class RaceLifecycle(Lifecycle[RaceState]):
    database: Database
    store: RaceStore
    seats: Seats
    claims: AttemptClaims
    ratings: Ratings
    pace: PaceCheck
    games: Games
    visibility: Visibility
    timers: TimerStore
    live: LiveStore
    clock: Clock
    settlement: Settlement
    players: PlayerStore
    past_races: PastRaces
    ladders: Ladders
    game_store: GameStore

    async def read(self, code: str) -> RaceState | None:
        return await self.store.get(code)

    async def advance(self, code: str) -> RaceState | None:
        """While the database is down, a race stays as Redis has it, and its timer tries again."""
        try:
            return await super().advance(code)
        except DatabaseUnavailable:
            if state := await self.store.get_open(code):
                return state
            raise

    async def take_step(self, state: RaceState) -> bool:
        if state.is_past or state.race.is_deserted:
            return False
        if state.race.status == "finished":
            await self.move_to_database(state, state.race.people)
        elif moved_on := await self._next_step(state):
            await self.store.write(moved_on, state.revision)
        else:
            return False
        return True

    async def move_to_database(self, state: RaceState, uncounted: Collection[str]) -> None:
        """Stores a finished race and counts it for `uncounted`, in one transaction."""
        race, games = state.race, await self.games_in(state.race)
        await self.settlement.record(*games)
        async with self.database.transaction(*race.people):
            people = [one.id for one in (await self.players.accounts(race.people)).values() if one.exists]
            if await self.past_races.add(state, people, self.clock.now()) and race.counts:
                rated, finish = Rated(race.ratings, race.changes, race.too_fast), self.finish_of(race, games)
                await self.ratings.count(finish, rated, f"rated race {race.code}", uncounted)
        if race.ladder:
            await self.ladders.update(*race.people)
        await self.store.release(race.code)

    async def games_in(self, race: Race) -> list[Game]:
        return list(filter(None, await asyncio.gather(*map(self.game_store.get, race.seats.values()))))

    async def change(self, code: str, change: Callable[[Race], Race]) -> RaceState:
        """Applies `change` to the newest race. It must make no difference the second time."""
        while True:
            state = found(await self.advance(code))
            changed = change(state.race)
            if changed == state.race:
                return state
            if await self.store.replace(state, changed):
                return found(await self.advance(code))

    async def deal_late(self, state: RaceState, player: str) -> RaceState:
        """Seats someone who missed the deal, such as by reloading. Their clock has run from the start."""
        race = state.race.dealing_late_to(player)
        header = race.header_for(player, self.clock.calendar)
        is_late = self.clock.now() > header.dealt_at + _LATE_MS
        if is_late and (header.daily or race.open_table):
            return state
        if not await self._deal_to(race, player):
            return state
        return await self.change(race.code, lambda race: race.dealing_late_to(player))

    async def run_timer(self, code: str) -> None:
        state = await self.advance(code)
        if state is None or state.is_past:
            await self.timers.drop(Task("race", code))

    async def advance_or_fail(self, code: str) -> None:
        await super().advance(code)

    def finish_of(self, race: Race, games: Sequence[Game]) -> Finish:
        places = {one: place for one, place in race.places(race.standings).items() if one not in race.bots}
        judged = [game.header.owner for game in games if game.header.daily and self.pace.is_too_fast(game)]
        return Finish(race.ladder, places, race.seats, {*race.too_fast, *judged})

    async def restore(self) -> None:
        async for state in self.store.every_open():
            race = state.race
            if await self.past_races.get(race.code):
                await self.store.release(race.code)
                continue
            for player in race.people if race.status != "finished" else ():
                await self.seats.add(player, race.code, self.clock.now())
            if race.status == "running":
                await self._restore_games(race)
            await self.store.write(race, state.revision)  # That sets its timer.

    async def _restore_games(self, race: Race) -> None:
        accounts = await self.players.accounts(race.seats)
        for player in (one for one in race.seats if accounts[one].exists or one in race.bots):
            header = race.header_for(player, self.clock.calendar)
            game = await self.game_store.get(header.id) or await self.games.create(
                header, race.opening_for(player)
            )
            await self.store.set_progress(race.code, game)
            if header.bot:
                await self.timers.put(Task("bot", header.id), game.last_at)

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
        return lock is not None and lock.is_later_try

    async def _hurry_bots(self, state: RaceState) -> None:
        for bot in state.race.bots:
            if not state.has_ended(bot):
                await self.timers.put(Task("bot", state.race.seats[bot]), self.clock.now())

    async def _next_step(self, state: RaceState) -> Race | None:
        race, now = state.race, self.clock.now()
        is_due = race.due_at is not None and now >= race.due_at
        if race.status == "lobby" and is_due:
            return match.gathered(state, now)
        if race.status == "countdown" and is_due:
            try:
                return await self._deal(state)
            except DatabaseUnavailable:  # Only the database knows who has had their attempt.
                return race.counting_down(now)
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
        away = [player for player in race.people if await self._is_passed_over(state, player)]
        missed_deal = {player: race.seats[player] for player in away}
        race = race.without(*away)
        dealt = await asyncio.gather(*(self._deal_to(race, player) for player in race.seats))
        race = race.without(*(player for player, ok in zip(race.seats, dealt, strict=True) if not ok))
        await self.live.note("race", {race.code: race.ends_at or 0})
        return replace(race, status="running", missed_deal=missed_deal)

    async def _deal_to(self, race: Race, player: str) -> bool:
        header = race.header_for(player, self.clock.calendar)
        if await self.is_in_duel_on(header.deal, player):
            return False
        if header.daily and not await self._claim(header):
            return False
        await self.games.create(header, race.opening_for(player))
        if player in race.left:
            await self.games.time_out(header.id, at=header.dealt_at)
        if header.bot:
            await self.timers.put(Task("bot", header.id), header.dealt_at)
        return True

    async def _claim(self, header: Header) -> bool:
        """Fails if they began it alone, during the countdown."""
        claim = await self.claims.claim(header)
        return claim is not None and claim.id == header.id

    async def _is_passed_over(self, state: RaceState, player: str) -> bool:
        race, players = state.race, self.players
        assert race.starts_at is not None
        countdown_at = race.starts_at - COUNTDOWN_MS
        if race.kind == "daily" and race.deal.daily:
            # Someone who is absent keeps their one attempt for later.
            if state.seen_since(player, countdown_at - PRESENCE_LEASE_MS):
                return False
            claim = await self.claims.get(player, race.deal.daily)
            return claim is None or claim.id != race.seats[player]
        saw_countdown = state.last_seen(player) > countdown_at + _NOTICED_WITHIN_MS
        if race.kind == "rated" or player == race.host or state.is_connected(player) or saw_countdown:
            return False
        # A chat's link scanner opens the invite, never plays or takes a name, and goes.
        account = (await players.at_table([player]))[player]
        return account.is_guest and is_generated(account.name)

    async def _finish(self, state: RaceState) -> Race:
        race = state.race
        ended = await asyncio.gather(*(self._at_the_finish(race, game) for game in race.seats.values()))
        games = [game for game in ended if game]
        await asyncio.gather(*(self.seats.remove(player, race.code) for player in race.people))
        await self.live.remove("race", race.code)
        # A deleted player's game has gone, but the race still has how far it got.
        standings = state.progress | {game.header.owner: Progress.of(game) for game in games}
        race = race.finished(standings, state.is_spoilt(games))
        if not (race.ladder and race.counts):
            return race
        left = [*race.left, *(player for player, racer in standings.items() if not racer.moves)]
        rated = await self.ratings.rate(race.ladder, race.places(standings), games, left, race.ratings)
        return replace(race, **rated._asdict())

    async def _at_the_finish(self, race: Race, game_id: str) -> Game | None:
        assert race.ends_at is not None
        if race.kind != "daily":
            return await self.games.time_out(game_id, at=race.ends_at)
        game = await self.games.find(game_id)  # the end of a race on a daily closes nobody's attempt
        ends_at = race.ends_at
        if game and game.last_at > ends_at:
            return await as_it_stood(game, lambda step: step.last_at > ends_at)
        return game
