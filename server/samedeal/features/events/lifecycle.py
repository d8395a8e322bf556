"""Moves an event on when its time comes. Any node may do it, and any step may be done twice."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import field, replace

from samedeal.core.clock import Clock
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore
from samedeal.core.health import Health
from samedeal.core.lifecycle import Lifecycle
from samedeal.core.pace import PaceCheck
from samedeal.core.uptime import Uptime
from samedeal.features.events.event import LONGEST_WAIT_MS, Event
from samedeal.features.events.party import longest_run
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.standings import Score
from samedeal.features.events.store import EVENTS, EventStore, Live, Stored
from samedeal.features.events.tables import Table, Tables
from samedeal.model.game import Game
from samedeal.model.outages import TIME_TO_RETURN_MS
from samedeal.store.database import Database
from samedeal_protocol.errors import Refusal

AWAY_MS = 15_000
"""Long enough for a reload, or to find another node."""
_BEING_DEALT_MS = 5_000
_GAMES_AT_ONCE = 25


class EventLifecycle(Lifecycle[Stored]):
    database: Database
    store: EventStore
    tables: Tables
    rulings: Rulings
    games: Games
    pace: PaceCheck
    health: Health
    hub: Hub
    uptime: Uptime
    clock: Clock
    rounds: RoundStore
    game_store: GameStore
    settlement: Settlement
    on_written: list[Callable[[Event], Awaitable[None]]] = field(default_factory=list)
    """Steps of later features, in the same transaction."""

    async def read(self, code: str) -> Stored | None:
        return await self.store.get(code)

    async def get(self, code: str) -> Stored:
        stored = await self.store.get(code)
        if stored is None:
            raise Refusal.of("no_such_event")
        return stored

    async def write(self, event: Event, revision: int, scores: dict[str, Score] | None = None) -> bool:
        async with self.database.transaction(event.code):
            if not await self.store.write(event, revision, scores):
                return False
            for score in (scores or {}).values():
                if score.flagged:
                    await self.rulings.hold(score.flagged, f"round {score.round} of event {event.code}")
            for step in self.on_written:
                await step(event)
        return True

    async def change(self, code: str, change: Callable[[Event], Event]) -> Event:
        async with self.database.transaction(code):
            event, revision = await self.get(code)
            if (changed := change(event)) != event:
                await self.write(changed, revision)
        return changed

    async def restore(self) -> None:
        for event in await self.store.find(EVENTS.c.due_at <= self.clock.now()):
            if event.open_round:
                await self.rounds.note_present(event, [])
                for player in (await self.tables.get(event.code, event.edition)).results.entries:
                    if game := await self.game_store.get(event.game_of(player, event.round)):
                        await self.rounds.set_progress(game)

    async def waits_for_nobody(self, live: Live, table: Table) -> bool:
        """True once someone has ended their game, and everyone who is there has."""
        ended = {player for player, progress in live.progress.items() if progress.status != "playing"}
        if not ended:
            return False
        now, seen = self.clock.now(), await self.rounds.last_seen(live.event.code)
        just_back = self.clock.steady() - self.health.answering_since < AWAY_MS
        # Nobody is away for time in which this node has not looked.
        looked_at = self.hub.renewed_at
        recent = [
            one
            for one in await self.uptime.outages(live.event.code)
            if now < one.ended_at + TIME_TO_RETURN_MS
        ]

        def is_there(player: str) -> bool:
            if any(player not in live.progress or one.cut_off(seen.get(player, 0)) for one in recent):
                return True
            if player in live.progress:
                return just_back or looked_at - seen.get(player, 0) < AWAY_MS
            return now - seen.get(player, 0) < _BEING_DEALT_MS

        return not any(
            table.is_playing(one) and is_there(one) for one in table.results.entries.keys() - ended
        )

    async def take_step(self, state: Stored) -> bool:
        (event, revision), now = state, self.clock.now()
        if event.due_at is None or (now < event.due_at and not event.open_round):
            return False
        table = await self.tables.get(event.code, event.edition)
        if event.open_round and now < event.due_at:
            live = await self.store.live(event.code)
            if not (live and await self.waits_for_nobody(live, table)):
                return False
            await self.write(event.ending_round(now), revision)
        elif event.open_round:
            await self._close_round(event, revision, table)
        elif event.ended_at is not None:
            await self.write(event.next_edition(now, is_empty=not table.rows), revision)
        elif event.next_round_at is None:
            await self.write(event.finishing(now), revision)
        elif table.rows and await self._awaits_a_return(event):
            await self.write(replace(event, next_round_at=now + TIME_TO_RETURN_MS), revision)
        elif event.spare_deals:
            await self.write(event.dealing(now), revision)
        else:
            return False
        return True

    async def _close_round(self, event: Event, revision: int, table: Table) -> None:
        games = await self._end_games(event, list(table.results.entries))
        if await self._was_spoilt(event, games) or await self._began_too_soon(event, table, games):
            await self.write(event.replaying_round(self.clock.now()), revision)
            return
        scores = {
            game.header.owner: await self._score(event, table, game) for game in games if game.has_moved
        }
        await self.settlement.record(
            *(game for game in games if game.has_moved and scores[game.header.owner].flagged)
        )
        await self.write(event.after_round(self.clock.now(), is_empty=not table.rows), revision, scores)

    async def _end_games(self, event: Event, players: list[str]) -> list[Game]:
        """Returns the round's games themselves, since their progress in the event is only a copy."""
        games: list[Game] = []
        for start in range(0, len(players), _GAMES_AT_ONCE):
            some = (event.game_of(player, event.round) for player in players[start : start + _GAMES_AT_ONCE])
            games += filter(
                None, await asyncio.gather(*(self.games.time_out(one, event.due_at) for one in some))
            )
        return games

    async def _was_spoilt(self, event: Event, games: list[Game]) -> bool:
        """Whether an outage cut half of the round's players off in mid-game, and they never came back."""
        outage = event.open_round.last_outage if event.open_round else None
        if outage is None or event.cancelled or not games:
            return False
        seen = await self.rounds.last_seen(event.code)

        def was_cut_off(game: Game) -> bool:
            seen_at = seen.get(game.header.owner, outage.began_at)
            return game.last_at >= outage.ended_at and outage.cut_off(seen_at, game.last_played_at)

        return 2 * sum(map(was_cut_off, games)) >= len(games)

    async def _began_too_soon(self, event: Event, table: Table, games: list[Game]) -> bool:
        """Whether a round began just after an outage, and was over before half of its players were back."""
        outages = await self.uptime.outages(event.code)
        if not outages or event.cancelled or event.open_round is None:
            return False
        (began_at, ended_at), opened = outages[-1], event.open_round
        if not ended_at <= opened.started_at <= opened.ends_at < ended_at + TIME_TO_RETURN_MS:
            return False
        seen, dealt_in = await self.rounds.last_seen(event.code), {game.header.owner for game in games}
        missing = [
            player
            for player in filter(table.is_playing, table.results.entries.keys() - dealt_in)
            if event.round == 1 or seen.get(player, 0) >= began_at - AWAY_MS
        ]
        return bool(missing) and len(missing) >= len(games)

    async def _awaits_a_return(self, event: Event) -> bool:
        """Whether a round that an outage has put off would begin with nobody back."""
        outages = await self.uptime.outages(event.code) if event.after_outage else ()
        if not outages or self.clock.now() > outages[-1].ended_at + LONGEST_WAIT_MS:
            return False
        return max((await self.rounds.last_seen(event.code)).values(), default=0) < outages[-1].ended_at

    async def _score(self, event: Event, table: Table, game: Game) -> Score:
        header = game.header
        too_fast = self.pace.is_too_fast(game) and not table.results.entries[header.owner].bot
        run = await longest_run(game) if event.party else 0
        return Score(
            event.round, game.result.home, game.result.elapsed_ms, header.id if too_fast else "", run
        )
