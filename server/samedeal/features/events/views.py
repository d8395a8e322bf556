"""An event's snapshot. It is read once for all who ask together, and then cut to each viewer."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import nlargest
from weakref import WeakValueDictionary

from cachetools import LRUCache

from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events.store import EventStore, Live
from samedeal.features.events.tables import Table, Tables
from samedeal.model.race import Progress
from samedeal.model.result import ranks
from samedeal.model.view import player_view
from samedeal.store.errors import DatabaseUnavailable
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import HeadStart


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    live: Live
    table: Table
    owner_name: str
    club_name: str | None
    removed: list[answers.Player]
    past: list[answers.Edition]
    last_awards: dict[str, answers.Distinction]

    @cached_property
    def runners(self) -> dict[str, answers.Runner]:
        """By place."""
        progress, entries = self.live.progress, self.table.results.entries
        listed = [player for player in progress if player in entries and entries[player].is_listed]
        listed.sort(key=lambda player: (progress[player].result.score, entries[player].joined_at, player))
        places = ranks([progress[one].result.score for one in listed])
        return {
            player: _runner(place, self.table.player(player), progress[player], self.head_start(player))
            for player, place in zip(listed, places, strict=True)
        }

    @cached_property
    def best_games(self) -> list[str]:
        event = self.live.event
        if event.open_round or event.status != "running":
            return []
        placed = [(row.places[-1], row.player) for row in self.table.rows if row.places and row.places[-1]]
        return [event.game_of(player, self.table.results.rounds) for _, player in sorted(placed)[:2]]

    def head_start(self, player: str) -> HeadStart | None:
        event = self.live.event
        return self.table.head_starts.get(player) if event.party and event.ended_at is None else None

    def page(self, offset: int, limit: int, leaders: int) -> answers.EventPage:
        """As a stranger sees it."""
        event, table = self.live.event, self.table
        return {
            "type": "event",
            "event": event.code,
            "version": self.live.version,
            "edition": event.edition,
            "name": event.name,
            "owner": event.owner,
            "owner_name": self.owner_name,
            "status": event.status,
            "rules": event.options,
            "goal": event.rules.goal,
            "round": event.round,
            "rounds": event.rounds,
            "time_limit_s": event.time_limit_s,
            "break_s": event.break_s,
            "starts_at": event.starts_at,
            "next_round_at": event.next_round_at,
            "ended_at": event.ended_at,
            "paused": event.paused,
            "after_outage": event.after_outage,
            "repeat": event.repeat,
            "time_zone": event.time_zone,
            "calendar": f"/calendar/{event.calendar_key}/event.ics",
            "club": event.club,
            "club_name": self.club_name,
            "open": event.is_open,
            "provisional": table.is_provisional,
            "live": self._round(leaders),
            "best_games": self.best_games,
            "total": len(table.rows),
            "offset": offset,
            "standings": [table.view(row) for row in table.rows[offset : offset + limit]],
            "me": None,
            "barred": None,
            "removed": [],
            "past": self.past,
            "party": event.party,
            "climbing": table.climbing if event.party else [],
            "awards": table.awards,
        }

    def cut_to(self, viewer: str, page: answers.EventPage, is_dealt: bool) -> answers.EventPage:
        event, entry, own = self.live.event, self.table.results.entries.get(viewer), page.copy()
        if viewer == event.owner:
            own["removed"] = self.removed
        if viewer in event.removed or (entry and not entry.is_listed):
            own["barred"] = "banned" if entry and entry.banned else "removed"
        elif row := self.table.by_player.get(viewer):
            scores = {score.round: score for score in self.table.results.scores.get(viewer, ())}
            last = scores.get(len(row.places))
            own["me"] = {
                **self.table.view(row),
                "game": event.game_of(viewer, event.round) if is_dealt and event.open_round else None,
                "live": self.runners.get(viewer),
                "games": [
                    event.game_of(viewer, n + 1) if n + 1 in scores else None for n in range(len(row.places))
                ],
                "too_fast": self.table.rounds_ruled(viewer, "too_fast"),
                "hidden": self.table.rounds_ruled(viewer, "hidden"),
                "last_home": last.home if last else None,
                "head_start": self.head_start(viewer),
                "last_award": self.last_awards.get(viewer),
            }
        return own

    def _round(self, leaders: int) -> answers.Round | None:
        if (open_round := self.live.event.open_round) is None:
            return None
        runners = list(self.runners.values())
        leading = {runner["player"]["id"] for runner in runners[:leaders]}
        furthest = nlargest(leaders, runners, key=lambda runner: runner["progress"])
        return {
            "ends_at": open_round.ends_at,
            "dealt": len(runners),
            "playing": sum(runner["status"] == "playing" for runner in runners),
            "leaders": runners[:leaders],
            "further": [runner for runner in furthest if runner["player"]["id"] not in leading],
        }


def _runner(
    place: int, player: answers.Player, progress: Progress, head_start: HeadStart | None
) -> answers.Runner:
    runner: answers.Runner = {
        "place": place,
        "player": player,
        "home": progress.result.home,
        "progress": progress.percent,
        "status": progress.status,
    }
    if progress.face_down:
        runner["face_down"] = progress.face_down
    if progress.is_stuck:
        runner["stuck"] = True
    if head_start:
        runner["head_start"] = head_start
    return runner


class EventViews(Service):
    store: EventStore
    tables: Tables
    clubs: ClubStore
    players: PlayerStore
    _next_reads: dict[str, asyncio.Task[Snapshot]] = field(default_factory=dict)
    _in_play: LRUCache[str, Snapshot] = field(default_factory=lambda: LRUCache(64))
    """The last of each open round, so that its players can come back while the database is down."""
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def snapshot(self, code: str, edition: int | None = None) -> Snapshot:
        """No older than this call. All who ask during one read share the next."""
        if code not in self._next_reads:
            self._next_reads[code] = asyncio.create_task(self._read_in_turn(code))
        present = await asyncio.shield(self._next_reads[code])
        if edition in (None, present.live.event.edition):
            return present
        table = await self.tables.get(code, edition or 0)
        if table.results.final is None:
            raise Refusal.of("no_such_event")
        event = replace(table.results.final, owner=present.live.event.owner)
        return replace(
            present, live=present.live._replace(event=event, progress={}), table=table, last_awards={}
        )

    async def _read_in_turn(self, code: str) -> Snapshot:
        async with self._turns.setdefault(code, asyncio.Lock()):
            del self._next_reads[code]
            try:
                snapshot = await self._read(code)
            except DatabaseUnavailable:
                if code not in self._in_play:
                    raise
                snapshot = self._in_play[code]
                return replace(snapshot, live=await self.store.with_progress(snapshot.live))
            if snapshot.live.event.open_round:
                self._in_play[code] = snapshot
            else:
                self._in_play.pop(code, None)
            return snapshot

    async def _read(self, code: str) -> Snapshot:
        while live := await self.store.live(code):
            event = live.event
            table, *earlier = await self.tables.of(code, [event.edition, *event.past])
            # The two are read apart, and a round may have closed in between.
            is_torn = table.results.rounds != event.round - bool(event.open_round)
            if is_torn and (await self.store.counters(code))[0] != live.revision:
                continue
            accounts = await self.players.accounts([event.owner, *event.removed])
            club = await self.clubs.get(event.club) if event.club else None
            return Snapshot(
                live=live,
                table=table,
                owner_name=accounts[event.owner].name,
                club_name=club.name if club else None,
                removed=[player_view(accounts[player]) for player in event.removed],
                last_awards=earlier[0].award_of if earlier and not event.round else {},
                past=[
                    {
                        "edition": final.edition,
                        "ended_at": final.ended_at,
                        "total": len(one.rows),
                        "winners": one.winners,
                    }
                    for one in earlier
                    if (final := one.results.final) and final.ended_at
                ],
            )
        raise Refusal.of("no_such_event")
