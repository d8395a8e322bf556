"""An event and its course. Each change returns a new one. Its field names are the stored format."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from samedeal.games import rules_from
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.model.header import Deal, Header, Round
from samedeal.model.ids import hash_of, new_id
from samedeal.model.outages import TIME_TO_RETURN_MS, Outage, Outages, latest_before, postponed
from samedeal.model.race import COUNTDOWN_MS
from samedeal.rules.openings import Openings
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.answers import AfterOutage, EventStatus, RulesInForce
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Repeat

MAX_ENTRANTS = 1000
MAX_REMOVED = 200
PAST_EDITIONS = 12
DEALS_AHEAD = 3
MOST_EMPTY_EDITIONS = 30
"""In a row. Then it stops repeating."""
NEXT_EDITION_AFTER_MS = 10_000
"""So that every follower is pushed the final standings first."""
LONGEST_WAIT_MS = HOUR_MS
"""How long after its time a start still waits for people to come back."""


class SpareDeal(NamedTuple):
    seed: str
    difficulty: int
    openings: Openings | None = None
    """In a party."""


class OpenRound(NamedTuple):
    deal: SpareDeal
    started_at: int
    ends_at: int
    outage_ms: int = 0
    """How far outages have put `ends_at` off."""
    last_outage: Outage | None = None


class Plan(NamedTuple):
    """What one edition can have otherwise than the rest."""

    name: str
    options: RulesInForce
    rounds: int
    time_limit_s: int
    break_s: int | None
    starts_at: int | None


@dataclass(frozen=True, kw_only=True)
class Event:
    code: str
    secret: str
    """Game ids derive from it, so that any node can deal an entrant in, and only once."""
    owner: str
    name: str
    options: RulesInForce
    rounds: int
    time_limit_s: int
    break_s: int | None
    club: str | None = None
    party: bool = False
    starts_at: int | None = None
    repeat: Repeat | None = None
    time_zone: str = "UTC"
    first_starts_at: int | None = None
    """Repeats count from this, so that an hour which a spring night skips does not shift the later ones."""
    removed: tuple[str, ...] = ()
    edition: int = 1
    past: tuple[int, ...] = ()
    """The latest editions that somebody entered, newest first."""
    spare_deals: tuple[SpareDeal, ...] = ()

    has_begun: bool = False
    round: int = 0
    """How many have begun."""
    open_round: OpenRound | None = None
    next_round_at: int | None = None
    paused: bool = False
    ended_at: int | None = None
    cancelled: bool = False
    waits_until: int | None = None
    """A repeat that waits for its owner finishes then, to make way for the next."""
    after_outage: AfterOutage | None = None
    replayed: tuple[int, ...] = ()
    """The number of each round that an outage has spoilt, once for each time."""
    usual: Plan | None = None
    """Set while this edition differs from the later ones."""

    @cached_property
    def rules(self) -> Solitaire:
        return rules_from(self.options)

    @property
    def status(self) -> EventStatus:
        if self.ended_at is not None:
            return "cancelled" if self.cancelled else "finished"
        return "running" if self.has_begun else "scheduled"

    @property
    def calendar_key(self) -> str:
        """It leads to the times alone. The code is an invite, and calendars get passed around."""
        return hash_of(f"calendar {self.secret}")[:24]

    @property
    def usual_plan(self) -> Plan:
        return self.usual or Plan(*(getattr(self, name) for name in Plan._fields))

    @property
    def is_over(self) -> bool:
        """For good. One that repeats is not over between its editions."""
        return self.ended_at is not None and self.repeat is None

    @property
    def is_open(self) -> bool:
        return self.ended_at is None and self.round < self.rounds

    @property
    def present_round(self) -> Round:
        return Round(self.code, self.edition, self.round)

    @property
    def due_at(self) -> int | None:
        """When it moves on by itself."""
        if self.open_round:
            return self.open_round.ends_at
        if self.ended_at is not None:
            return self.ended_at + NEXT_EDITION_AFTER_MS if self.repeat else None
        return self.next_round_at or (self.waits_until if self.repeat else None)

    def deal_wanted_at(self, now: int) -> int | None:
        if self.ended_at is not None or len(self.spare_deals) >= min(DEALS_AHEAD, self.rounds - self.round):
            return None
        return max(now, (self.next_round_at or now) - DAY_MS)

    def game_of(self, player: str, number: int) -> str:
        # The first two letters put the game in its event's bucket.
        key = f"{self.secret} {self.edition} {number} {player}" + " again" * self.replayed.count(number)
        return self.code[:2].lower() + new_id(10, key)

    def header_for(self, player: str, opening: int) -> Header:
        assert self.open_round
        (seed, difficulty, _), started_at, ends_at, outage_ms, _ = self.open_round
        return Header(
            self.game_of(player, self.round),
            player,
            self.rules,
            Deal(seed, winnable=True, difficulty=difficulty),
            dealt_at=started_at,
            kind="event",
            deadline=ends_at - outage_ms,
            round=self.present_round,
            opening=opening,
        )

    def check_owner(self, player: str) -> None:
        if player != self.owner:
            raise Refusal.of("event_owner_only")

    def check_not_ended(self) -> None:
        if self.ended_at is not None:
            raise Refusal.of("event_over")

    def check_open(self) -> None:
        self.check_not_ended()
        if not self.is_open:
            raise Refusal.of("last_round_begun")

    def counting_down(self, now: int) -> "Event":
        self.check_not_ended()
        if self.open_round:
            return self
        soon = now + COUNTDOWN_MS
        return replace(
            self,
            has_begun=True,
            paused=False,
            after_outage=None,
            next_round_at=min(soon, self.next_round_at or soon),
        )

    def dealing(self, now: int) -> "Event":
        deal, *spare = self.spare_deals
        return replace(
            self,
            has_begun=True,
            round=self.round + 1,
            open_round=OpenRound(deal, now, now + 1000 * self.time_limit_s),
            spare_deals=tuple(spare),
            next_round_at=None,
            after_outage=None,
        )

    def after_outages(self, outages: Outages) -> "Event":
        """An edition that an outage has pushed up against the next one gives way to it."""
        event, back_at = self, outages[-1].ended_at if outages else 0
        while event._is_overtaken(back_at):
            if event.round:
                return event.finishing_early(back_at)
            event = replace(event._at_next_start(0), has_begun=False)
        return event._put_off_by(outages)

    def _is_overtaken(self, back_at: int) -> bool:
        if not self.repeat or self.ended_at is not None or self.due_at is None or self.due_at > back_at:
            return False
        left_ms = 1000 * (self.rounds - self.round + 1) * (self.time_limit_s + (self.break_s or 0))
        needed_ms = TIME_TO_RETURN_MS + LONGEST_WAIT_MS + left_ms
        return self.start_after(self.usual_plan.starts_at or 0) <= back_at + needed_ms

    def _put_off_by(self, outages: Outages) -> "Event":
        """A round's limit stands still in an outage. A start keeps its time, unless it was missed."""
        if outages and self.next_round_at is not None and self.next_round_at <= outages[-1].ended_at:
            next_round_at = outages[-1].ended_at + TIME_TO_RETURN_MS
            return replace(self, next_round_at=next_round_at, after_outage=self.after_outage or "delayed")
        if self.open_round is None:
            return self
        deal, started_at, planned_end, outage_ms, _ = self.open_round
        ends_at = postponed(outages, started_at, planned_end - outage_ms)
        if ends_at <= planned_end:
            return self
        outage_ms += ends_at - planned_end
        return replace(
            self, open_round=OpenRound(deal, started_at, ends_at, outage_ms, latest_before(outages, ends_at))
        )

    def replaying_round(self, now: int) -> "Event":
        """The open round scores nothing, and comes again with a fresh deal."""
        again = replace(
            self,
            round=self.round - 1,
            open_round=None,
            replayed=(*self.replayed, self.round),
            after_outage="replayed",
        )
        if self.paused and again.round:
            return again.taking_a_break(now)
        return replace(again, paused=False, next_round_at=now + TIME_TO_RETURN_MS)

    def ending_round(self, now: int) -> "Event":
        if self.open_round is None or self.open_round.ends_at <= now:
            return self
        return replace(self, open_round=self.open_round._replace(ends_at=now))

    def after_round(self, now: int, is_empty: bool) -> "Event":
        """A repeat that nobody has entered does not use up more deals."""
        closed = replace(self, open_round=None)
        if self.cancelled:
            return closed
        if self.round >= self.rounds or (is_empty and self.repeat):
            return closed.finishing(now)
        return closed.taking_a_break(now)

    def finishing(self, now: int) -> "Event":
        return replace(
            self, ended_at=now, next_round_at=None, paused=False, waits_until=None, after_outage=None
        )

    def finishing_early(self, now: int) -> "Event":
        """The rounds so far are all that this edition has. Later ones keep theirs."""
        if self.status == "finished":
            return self
        self.check_not_ended()
        if not self.round:
            raise Refusal.of("event_not_begun")
        shortened = replace(
            self, rounds=self.round, usual=self.usual_plan if self.repeat or self.party else None
        )
        return shortened.ending_round(now) if self.open_round else shortened.finishing(now)

    def skipping(self, starts_at: int, now: int) -> "Event":
        """Whoever has joined stays in, for the next time."""
        self.check_not_ended()
        if not self.repeat:
            raise Refusal.of("event_does_not_repeat")
        if self.has_begun:
            raise Refusal.of("event_has_begun")
        return self._at_next_start(now) if starts_at == self.starts_at else self

    def taking_a_break(self, now: int) -> "Event":
        if not (self.paused or self.break_s is None):
            return replace(self, next_round_at=now + 1000 * self.break_s)
        until = self.start_after(now + 2 * HOUR_MS) - HOUR_MS if self.repeat else None
        return replace(self, next_round_at=None, waits_until=until)

    def pausing(self, paused: bool, now: int) -> "Event":
        """During a round, it holds the break that follows. Going on gives that break in full."""
        self.check_not_ended()
        if not self.round:
            raise Refusal.of("event_not_begun")
        changed = replace(self, paused=paused)
        return changed if paused == self.paused or self.open_round else changed.taking_a_break(now)

    def cancelling(self, now: int) -> "Event":
        if self.status == "finished" and not self.repeat:
            raise Refusal.of("event_over")
        if self.ended_at is not None:
            return replace(self, repeat=None)
        return replace(self.ending_round(now).finishing(now), cancelled=True, repeat=None)

    def removing(self, player: str) -> "Event":
        if player in self.removed:
            return self
        if len(self.removed) >= MAX_REMOVED:
            raise Refusal.of("removal_limit", limit=MAX_REMOVED)
        return replace(self, removed=(*self.removed, player))

    def readmitting(self, player: str) -> "Event":
        return replace(self, removed=tuple(other for other in self.removed if other != player))

    def next_edition(self, now: int, is_empty: bool) -> "Event":
        """Nobody is entered for it. Someone who was removed stays so."""
        past = self.past if is_empty else (self.edition, *self.past)[:PAST_EDITIONS]
        if self.edition - (past[0] if past else 0) >= MOST_EMPTY_EDITIONS:
            return replace(self, repeat=None)
        return self._at_next_start(now - LONGEST_WAIT_MS)._afresh(past)

    def again(self) -> "Event":
        """A party's next edition, which its owner starts."""
        if not (self.party and self.is_over and self.status == "finished"):
            raise Refusal.of("party_not_finished")
        planned = replace(self, rounds=self.usual_plan.rounds, starts_at=None, usual=None)
        return planned._afresh((self.edition, *self.past)[:PAST_EDITIONS])

    def _afresh(self, past: tuple[int, ...]) -> "Event":
        return replace(
            self,
            edition=self.edition + 1,
            past=past,
            has_begun=False,
            round=0,
            replayed=(),
            ended_at=None,
        )

    def _at_next_start(self, now: int) -> "Event":
        usual = self.usual_plan
        starts_at = self.start_after(max(now, usual.starts_at or now))
        return replace(
            self,
            **usual._replace(starts_at=starts_at)._asdict(),
            next_round_at=starts_at,
            after_outage=None,
            spare_deals=self.spare_deals if usual.options == self.options else (),
            usual=None,
        )

    def start_after(self, moment: int) -> int:
        assert self.first_starts_at is not None
        seconds, ms = divmod(self.first_starts_at, 1000)
        first = datetime.datetime.fromtimestamp(seconds, ZoneInfo(self.time_zone))
        step = datetime.timedelta(days=7 if self.repeat == "weekly" else 1)  # added on the wall clock
        starts = (1000 * int((first + steps * step).timestamp()) + ms for steps in count(1))
        return next(start for start in starts if start > moment)
