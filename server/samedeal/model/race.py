"""A race: its seats and its course from lobby to finish. Each change returns a new race."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_game_id
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result, ranks
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.answers import GameStatus, RaceStatus
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName, Strength

MAX_SEATS = 50
COUNTDOWN_MS = 3_000
HOST_AWAY_MS = 30_000


class Progress(NamedTuple):
    """How far one racer is. It says nothing about the cards."""

    status: GameStatus
    home: int
    moves: int
    result: Result

    @classmethod
    def of(cls, game: Game) -> "Progress":
        return cls(game.status, game.position.home, game.moves, game.result)


class Presence(NamedTuple):
    connected: bool
    last_seen: int


@dataclass(frozen=True)
class Race:
    code: str
    rules: Solitaire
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
    owed: bool = False
    """It has finished, but is not yet in its players' careers."""

    @property
    def dealt(self) -> bool:
        return self.status in ("running", "finished")

    @property
    def due_at(self) -> int | None:
        """When the race moves on by itself."""
        if self.status == "lobby":
            return self.starts_at and self.starts_at - COUNTDOWN_MS
        if self.status == "countdown" or self.owed:
            return self.starts_at
        return self.ends_at if self.status == "running" else None

    @property
    def is_matching(self) -> bool:
        return self.ladder is not None and self.status == "lobby"

    def places(self, progress: Mapping[str, Progress]) -> dict[str, int]:
        """By result. Those who left come after everyone, and the first to leave is last."""
        scores = [
            Result(-1, len(self.left) - self.left.index(player)).score
            if player in self.left
            else racer.result.score
            for player, racer in progress.items()
        ]
        return dict(zip(progress, ranks(scores), strict=True))

    def check_host(self, player: str, action: str) -> None:
        if self.ladder:
            raise Refusal("not_allowed", f"A rated race has no host, so nobody can {action}.")
        if player != self.host:
            raise Refusal("not_allowed", f"Only the host can {action}.")

    def seating(self, player: str, game: str) -> "Race":
        if player in self.seats or self.status != "lobby":
            return self
        if player in self.kicked:
            raise Refusal("not_allowed", "The host has removed you from this race.")
        if len(self.seats) >= MAX_SEATS:
            raise Refusal("race_full", f"This race already has {MAX_SEATS} players.")
        return replace(self, seats={**self.seats, player: game}, host=self.host or player)

    def without(self, *players: str) -> "Race":
        seats = {player: game for player, game in self.seats.items() if player not in players}
        if self.ladder:
            return replace(self, seats=seats, starts_at=self.starts_at if len(seats) > 1 else None)
        people = [player for player in seats if player not in self.bots]
        bots = {bot: strength for bot, strength in self.bots.items() if bot in seats}
        return replace(
            self, seats=seats, bots=bots, host=self.host if self.host in seats else next(iter(people), None)
        )

    def left_by(self, player: str) -> "Race":
        """From the countdown on, a rated race keeps the seat, and counts it as lost."""
        if not self.ladder or self.status == "lobby":
            return self if self.dealt else self.without(player)
        is_racing = self.status != "finished" and player in self.seats and player not in self.left
        return replace(self, left=(*self.left, player)) if is_racing else self

    def seating_bot(self, bot: str, game: str, strength: Strength) -> "Race":
        if bot in self.seats:
            return self
        if self.challenge or self.status != "lobby":
            raise Refusal("not_allowed", "Bots can join only a lobby, and never on a daily.")
        return replace(self.seating(bot, game), bots={**self.bots, bot: strength})

    def kicking(self, player: str) -> "Race":
        if player in self.kicked:
            return self
        if self.status != "lobby":
            raise Refusal("not_allowed", "Players can be removed only in the lobby.")
        if player == self.host:
            raise Refusal("not_allowed", "The host cannot be removed. Leave the race instead.")
        if player not in self.seats:
            raise Refusal("not_found", "That player has no seat in this race.")
        return replace(self.without(player), kicked=(*self.kicked, player))

    def counting_down(self, now: int) -> "Race":
        starts_at = now + COUNTDOWN_MS
        ends_at = starts_at + self.time_limit_s * 1000
        return replace(self, status="countdown", starts_at=starts_at, ends_at=ends_at)

    def header_for(self, player: str) -> Header:
        assert self.starts_at is not None
        daily: Daily | None = self.deal.daily if self.challenge else None
        return Header(
            self.seats[player],
            player,
            self.rules,
            self.deal,
            dealt_at=self.starts_at,
            ranked=daily is not None,
            race=self.code,
            bot=self.bots.get(player),
            deadline=daily.closes_at if daily else self.ends_at,
        )

    def finished(self, standings: dict[str, Progress]) -> "Race":
        wins = dict(self.wins)
        places = self.places(standings)
        if len(set(places.values())) > 1:
            for player, place in places.items():
                wins[player] = wins.get(player, 0) + (place == 1)
        counts = len(standings.keys() - self.bots.keys()) > 1 and not self.deal.chosen
        return replace(self, status="finished", standings=standings, wins=wins, owed=counts)

    def following(self, deal: Deal, now: int) -> "Race":
        """The rematch's lobby. A daily has one attempt, so its rematch keeps only the rules."""
        assert self.rematch is not None
        return Race(
            self.rematch,
            self.rules,
            deal,
            self.time_limit_s,
            self.open_table,
            created_at=now,
            round=self.round + 1,
            wins=self.wins,
            seats={bot: new_game_id(self.rematch) for bot in self.bots},
            bots=self.bots,
            kicked=self.kicked,
            previous=self.code,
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

    def has_ended(self, player: str) -> bool:
        return player in self.progress and self.progress[player].status != "playing"

    def is_connected(self, player: str) -> bool:
        return player in self.race.bots or (player in self.presence and self.presence[player].connected)

    def seen_since(self, player: str, since: int) -> bool:
        presence = self.presence.get(player)
        return presence is not None and presence.connected and presence.last_seen >= since

    def next_host(self, now: int) -> str | None:
        """Who takes over from a host that has been away too long, if anyone."""
        race = self.race
        host = self.presence.get(race.host or "", Presence(False, race.created_at))
        if race.ladder or host.connected or now - host.last_seen < HOST_AWAY_MS:
            return None
        people = [player for player in race.seats if player not in race.bots and self.is_connected(player)]
        return min(people, key=self.has_ended, default=None)
