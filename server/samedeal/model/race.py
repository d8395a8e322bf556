"""A race: its seats and its course from lobby to finish. Each change returns a new race.

Its field names are the stored format, which every later version must read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from typing import NamedTuple

from samedeal.model.calendar import Calendar
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.head_start import after_race
from samedeal.model.header import Deal, Header, Rules
from samedeal.model.ids import bot_name, new_game_id
from samedeal.model.outages import TIME_TO_RETURN_MS, Outage, Outages, outage_between, postponed
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result, ranks
from samedeal.rules.openings import Openings
from samedeal.rules.position import Move
from samedeal_protocol.answers import CutShort, GameStatus, RaceStatus
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName, HeadStart, RaceKind, Strength

MAX_SEATS = 50
MAX_KICKED = 50
COUNTDOWN_MS = 3_000
GATHERING_MS = 4_000
"""How long two racers in a rated lobby wait for more."""
START_AFTER_OUTAGE_MS = 10_000
"""Long enough for pages to reconnect, and for the presence of those who have gone to lapse."""
HOST_AWAY_MS = 30_000
RACER_AWAY_MS = 60_000


class Progress(NamedTuple):
    """How far one racer is. It says nothing about the cards."""

    status: GameStatus
    home: int
    moves: int
    result: Result
    refunded_ms: int = 0
    """By the time of the result."""
    measured: int | None = None
    """The game's `progress`. What an earlier version stored has none."""
    face_down: int = 0
    is_stuck: bool = False

    @classmethod
    def of(cls, game: Game) -> "Progress":
        rules, position, result = game.header.rules, game.position, game.result
        is_stuck = not game.ended and rules.stuck(position, rules.legal(position), game.unseen, result.home)
        figures = (position.home, game.moves, result, game.refunded_at_result_ms)
        return cls(game.status, *figures, game.progress, sum(position.down), is_stuck)

    @property
    def percent(self) -> int:
        return 100 * self.home // self.result.goal if self.measured is None else self.measured


class Presence(NamedTuple):
    connected: bool
    last_seen: int


@dataclass(frozen=True)
class Race:
    code: str
    rules: Rules
    deal: Deal
    time_limit_s: int
    open_table: bool
    created_at: int
    challenge: ChallengeName | None = None
    status: RaceStatus = "lobby"
    host: str | None = None
    seats: dict[str, str] = field(default_factory=dict)
    """Each player, in the order of joining, with the id that their game has or will have."""
    bots: dict[str, Strength] = field(default_factory=dict)
    kicked: tuple[str, ...] = ()
    starts_at: int | None = None
    ends_at: int | None = None
    standings: dict[str, Progress] = field(default_factory=dict)
    """Fixed at the finish."""
    round: int = 1
    wins: dict[str, int] = field(default_factory=dict)
    """The tally over this race and those that it is a rematch of."""
    previous: str | None = None
    rematch: str | None = None
    ladder: ChallengeName | None = None
    """Set for a rated race, which has no host."""
    ratings: dict[str, Rating] = field(default_factory=dict)
    changes: dict[str, Change] = field(default_factory=dict)
    """Fixed at the finish, so that whoever applies them applies the same."""
    left: tuple[str, ...] = ()
    """Those who gave up a rated race, in that order."""
    too_fast: dict[str, dict[str, Change]] = field(default_factory=dict)
    """For each game that came too fast, the changes that wait for the operator."""
    cut_short: CutShort | None = None
    """Why it ended before its time limit, with games still open."""
    outage_ms: int = 0
    """How far outages have put `ends_at` off."""
    outages: Outages = ()
    """Those that have interrupted it."""
    void: bool = False
    missed_deal: dict[str, str] = field(default_factory=dict)
    """The seats of those who were away at the deal, and can still take them."""
    head_starts: dict[str, HeadStart] = field(default_factory=dict)
    suggested_head_starts: dict[str, HeadStart] = field(default_factory=dict)
    openings: Openings | None = None
    """Found when the first head start is given."""

    @property
    def kind(self) -> RaceKind:
        """Ask this, not the stored fields behind it."""
        return "rated" if self.ladder else "daily" if self.challenge else "friendly"

    @property
    def people(self) -> list[str]:
        """Everyone seated but the server's own bots."""
        return [player for player in self.seats if player not in self.bots]

    @property
    def removed(self) -> list[str]:
        """The people whom the host can let back in."""
        return [player for player in self.kicked if not bot_name(player)] if self.status == "lobby" else []

    @property
    def dealt(self) -> bool:
        return self.status in ("running", "finished")

    @property
    def due_at(self) -> int | None:
        """When the race moves on by itself."""
        if self.status == "lobby":
            return self.starts_at and self.starts_at - COUNTDOWN_MS
        if self.status == "countdown":
            return self.starts_at
        return self.ends_at if self.status == "running" else None

    @property
    def is_deserted(self) -> bool:
        """Everyone had gone before the deal. It is nobody's past, so it expires like a lobby."""
        return self.status == "finished" and not self.people

    @property
    def counts(self) -> bool:
        """Whether it adds to ratings and records: people began level, on a deal that nobody chose."""
        is_uneven = self.deal.chosen or self.void or self.head_starts.keys() & self.standings.keys()
        return len(self.standings.keys() - self.bots.keys()) > 1 and not is_uneven

    @property
    def is_matching(self) -> bool:
        return self.kind == "rated" and self.status == "lobby"

    def places(self, progress: Mapping[str, Progress]) -> dict[str, int]:
        """By result. Those who left come after everyone, and the first to leave is last."""
        scores = [
            Result(-1, len(self.left) - self.left.index(player), self.rules.goal).score
            if player in self.left
            else racer.result.score
            for player, racer in progress.items()
        ]
        return dict(zip(progress, ranks(scores), strict=True))

    def check_host(self, player: str, action: str) -> None:
        if self.kind == "rated":
            raise Refusal.of("no_host", action=action)
        if player != self.host:
            raise Refusal.of("host_only", action=action)

    def seating(self, player: str, game: str) -> "Race":
        if player in self.seats or self.status != "lobby":
            return self
        if player in self.kicked:
            raise Refusal.of("kicked")
        if len(self.seats) >= MAX_SEATS:
            raise Refusal.of("race_full", limit=MAX_SEATS)
        return replace(self, seats={**self.seats, player: game}, host=self.host or player)

    def without(self, *players: str) -> "Race":
        seats = {player: game for player, game in self.seats.items() if player not in players}
        if self.kind == "rated":
            return replace(self, seats=seats, starts_at=self.starts_at if len(seats) > 1 else None)
        people = [player for player in seats if player not in self.bots]
        bots = {bot: strength for bot, strength in self.bots.items() if bot in seats}
        return replace(
            self, seats=seats, bots=bots, host=self.host if self.host in seats else next(iter(people), None)
        )

    def left_by(self, player: str) -> "Race":
        """From the countdown on, a rated race keeps the seat, and counts it as lost."""
        if self.kind != "rated" or self.status == "lobby":
            return self if self.dealt else self.without(player)
        is_racing = self.status != "finished" and player in self.seats and player not in self.left
        return replace(self, left=(*self.left, player)) if is_racing else self

    def seating_bot(self, bot: str, game: str, strength: Strength) -> "Race":
        if bot in self.seats:
            return self
        if self.kind != "friendly" or self.status != "lobby":
            raise Refusal.of("bots_in_friendly_lobby_only")
        return replace(self.seating(bot, game), bots={**self.bots, bot: strength})

    def giving_head_start(self, player: str, level: HeadStart) -> "Race":
        if self.kind != "friendly" or self.status != "lobby":
            raise Refusal.of("head_start_in_lobby_only")
        if player not in self.seats:
            raise Refusal.of("player_not_seated")
        levels = self.head_starts | {player: level}
        seated = {one: levels[one] for one in self.seats if levels.get(one, "none") != "none"}
        return replace(self, head_starts=seated)

    def opening_for(self, player: str) -> list[tuple[Move, int]]:
        return self.openings.of(self.head_starts.get(player)) if self.openings else []

    def kicking(self, player: str) -> "Race":
        if player in self.kicked:
            return self
        if self.status != "lobby":
            raise Refusal.of("kick_in_lobby_only")
        if player == self.host:
            raise Refusal.of("cannot_kick_host")
        if player not in self.seats:
            raise Refusal.of("player_not_seated")
        return replace(self.without(player), kicked=(*self.kicked, player)[-MAX_KICKED:])

    def readmitting(self, player: str) -> "Race":
        return replace(self, kicked=tuple(kicked for kicked in self.kicked if kicked != player))

    def ending(self, now: int, why: CutShort) -> "Race":
        if not self.dealt or self.ends_at is None:
            raise Refusal.of("race_not_started")
        return (
            self
            if self.status == "finished" or self.ends_at <= now
            else replace(self, ends_at=now, cut_short=why)
        )

    def counting_down(self, now: int) -> "Race":
        starts_at = now + COUNTDOWN_MS
        ends_at = starts_at + self.time_limit_s * 1000
        return replace(self, status="countdown", starts_at=starts_at, ends_at=ends_at)

    def after_outages(self, outages: Outages) -> "Race":
        """The race with a time limit that has stood still in `outages`. A start that one met comes again."""
        if not outages or self.starts_at is None or self.status == "finished":
            return self
        if self.status == "running":
            assert self.ends_at is not None
            ends_at = postponed(outages, self.starts_at, self.ends_at - self.outage_ms)
            if ends_at <= self.ends_at:
                return self
            outage_ms = self.outage_ms + ends_at - self.ends_at
            met = (one for one in outages if self.starts_at < one.ended_at and one.began_at < ends_at)
            before = (one for one in self.outages if one.ended_at <= self.starts_at)
            return replace(self, ends_at=ends_at, outage_ms=outage_ms, outages=(*before, *met))
        resumed_at, is_gathering = outages[-1].ended_at, self.status == "lobby"
        if resumed_at <= self.starts_at - COUNTDOWN_MS - GATHERING_MS * is_gathering:
            return self
        if is_gathering:
            return replace(self, starts_at=resumed_at + START_AFTER_OUTAGE_MS)
        again = self.counting_down(resumed_at + START_AFTER_OUTAGE_MS - COUNTDOWN_MS)
        return replace(again, outages=outages[-1:])

    def dealing_late_to(self, player: str) -> "Race":
        if player not in self.missed_deal or self.status != "running":
            return self
        missed_deal = dict(self.missed_deal)
        return replace(self, seats=self.seats | {player: missed_deal.pop(player)}, missed_deal=missed_deal)

    def header_for(self, player: str, calendar: Calendar) -> Header:
        assert self.starts_at is not None
        assert self.ends_at is not None
        daily: Daily | None = self.deal.daily if self.kind == "daily" else None
        return Header(
            self.seats[player],
            player,
            self.rules,
            self.deal,
            dealt_at=self.starts_at,
            kind="daily" if daily else "race",
            race=self.code,
            bot=self.bots.get(player),
            opening=len(self.opening_for(player)),
            deadline=calendar.close_of(daily.date) if daily else self.ends_at - self.outage_ms,
        )

    def finished(self, standings: dict[str, Progress], void: bool = False) -> "Race":
        race = replace(self, status="finished", standings=standings, void=void, missed_deal={})
        if void:
            return race
        wins = dict(self.wins)
        places = self.places(standings)
        if len(set(places.values())) > 1:
            for player, place in places.items():
                wins[player] = wins.get(player, 0) + (place == 1)
        return replace(race, wins=wins)

    def approving(self, player: str) -> "Race":
        """As it reads once the operator has let a game count that came too fast."""
        held = self.too_fast[player]
        changes = {
            racer: change.then(held[racer]) if racer in held else change
            for racer, change in self.changes.items()
        }
        too_fast = {suspect: owed for suspect, owed in self.too_fast.items() if suspect != player}
        return replace(self, changes=changes, too_fast=too_fast)

    def following(self, deal: Deal, now: int) -> "Race":
        """The rematch's lobby. A daily has one attempt, so its rematch keeps only the rules."""
        assert self.rematch is not None
        tallied = {*self.seats, *nlargest(MAX_SEATS, self.wins, key=self.wins.__getitem__)}
        return Race(
            self.rematch,
            self.rules,
            deal,
            self.time_limit_s,
            self.open_table,
            created_at=now,
            round=self.round + 1,
            wins={player: wins for player, wins in self.wins.items() if player in tallied},
            seats={bot: new_game_id(self.rematch) for bot in self.bots},
            bots=self.bots,
            kicked=self.kicked,
            previous=self.code,
            suggested_head_starts=after_race(self.places(self.standings), self.head_starts),
        )


@dataclass(frozen=True)
class RaceState:
    """A race together with what changes too often to be written into it."""

    race: Race
    revision: int
    """Counts changes to `race`; a write must name the one that it read."""
    version: int
    """Counts every change, moves included."""
    progress: dict[str, Progress]
    presence: dict[str, Presence]
    rematch_started: bool = False
    is_past: bool = False
    """It has moved from Redis to the database."""

    def has_ended(self, player: str) -> bool:
        return player in self.progress and self.progress[player].status != "playing"

    def is_connected(self, player: str) -> bool:
        return player in self.race.bots or (player in self.presence and self.presence[player].connected)

    def seen_since(self, player: str, since: int) -> bool:
        presence = self.presence.get(player)
        return presence is not None and presence.connected and presence.last_seen >= since

    def last_seen(self, player: str) -> int:
        return self.presence[player].last_seen if player in self.presence else 0

    def is_spoilt(self, games: Sequence[Game]) -> bool:
        """Whether an outage cut someone off for good, while the win was still open."""
        won_at = min((game.last_at for game in games if game.status == "won"), default=None)
        undecided = (one for one in self.race.outages if won_at is None or one.began_at < won_at)
        return any(self._was_cut_off(game, outage) for outage in undecided for game in games)

    def _was_cut_off(self, game: Game, outage: Outage) -> bool:
        """Whether the game's player was there as the outage began, and has not been back since."""
        player, dealt_at = game.header.owner, game.header.dealt_at
        if player in (*self.race.bots, *self.race.left) or (game.ended and game.last_at < outage.ended_at):
            return False
        played_at = game.last_played_at if game.last_played_at > dealt_at else min(dealt_at, outage.began_at)
        return outage.cut_off(self.last_seen(player), played_at)

    def absent_holdouts(self, now: int) -> list[str] | None:
        """Once someone has ended and only the long absent have not, those. Otherwise None."""
        race = self.race
        playing = [player for player in race.people if not self.has_ended(player)]
        are_gone = all(self._is_gone(player, now) for player in playing)
        return playing if are_gone and len(playing) < len(race.people) else None

    def _is_gone(self, player: str, now: int) -> bool:
        outages, seen = self.race.outages, self.presence.get(player)
        recent = (one for one in outages if now < one.ended_at + TIME_TO_RETURN_MS)
        if (seen and seen.connected) or any(not seen or one.cut_off(seen.last_seen) for one in recent):
            return False
        since = seen.last_seen if seen else self.race.starts_at or now
        return now - since - outage_between(outages, since, now) >= RACER_AWAY_MS

    def next_host(self, now: int) -> str | None:
        """Who takes over from a host that has been away too long, if anyone."""
        race = self.race
        host = self.presence.get(race.host or "", Presence(False, race.created_at))
        if race.kind == "rated" or host.connected or now - host.last_seen < HOST_AWAY_MS:
            return None
        people = [player for player in race.people if self.is_connected(player)]
        return min(people, key=self.has_ended, default=None)
