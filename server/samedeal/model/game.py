"""A game is its header and its log. Everything else here derives from those two."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from samedeal.model import log
from samedeal.model.header import Header
from samedeal.model.lag import MOST_REFUND_MS, REFUNDED_SHARE, Delay
from samedeal.model.outages import Outages, outage_between, postponed
from samedeal.model.result import Result
from samedeal.rules.cards import CardSet
from samedeal.rules.position import Move, Position
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.tasks import Task, measure
from samedeal_protocol.answers import GameStatus
from samedeal_protocol.errors import Refusal

# Undo replays from the last checkpoint. A position for every move would take most of a player's memory.
CHECKPOINT_EVERY = 32


class Trail(NamedTuple):
    """The moves not undone: those since a checkpoint, and the trail that led to it."""

    checkpoint: Position
    moves: tuple[Move, ...]
    earlier: "Trail | None"


class Game(NamedTuple):
    header: Header
    log: bytes
    seq: int
    status: GameStatus
    position: Position
    trail: Trail
    moves: int
    undoable: int
    unseen: CardSet
    result: Result
    started_at: int | None
    """None until a practice game's first move. Each pause and each gap moves it on by its length."""
    last_at: int
    work_at_deal: int
    paused: bool = False
    outage_ms: int = 0
    outages: Outages = ()
    """Those since the last event. The next event writes them into the log."""
    refunded_ms: int = 0
    refunded_at_result_ms: int = 0
    has_new_card: bool = False
    """The last event showed a card that had not been seen."""
    took_back: bool = False
    """The last move was undone, or brought a card down from a foundation."""

    @classmethod
    def dealt(cls, header: Header) -> "Game":
        position = header.deal.position(header.rules)
        return cls(
            header,
            log=b"",
            seq=0,
            status="playing",
            position=position,
            trail=Trail(position, (), None),
            moves=0,
            undoable=0,
            unseen=position.unshown,
            result=Result(position.home, 0, header.rules.goal),
            started_at=header.dealt_at if header.is_timed_from_deal else None,
            last_at=header.dealt_at,
            work_at_deal=header.rules.work_left(position),
        )

    @property
    def ended(self) -> bool:
        return self.status != "playing"

    @property
    def progress(self) -> int:
        return self.header.rules.progress(self.position, self.work_at_deal)

    @property
    def has_moved(self) -> bool:
        """Whether its player ever moved a card, even if that was undone."""
        own = islice(log.entries(self.log), self.header.head_start, None)
        return any(log.is_move(event) or event == log.FINISH for event, _ in own)

    def elapsed_ms(self, now: int) -> int:
        if self.started_at is None:
            return 0
        until = self.last_at if self.ended or self.paused or now < self.last_at else now
        return (
            until
            - self.started_at
            - (outage_between(self.outages, self.last_at, until) if self.outages else 0)
        )

    @property
    def deadline_after_outages(self) -> int:
        """Its deadline, if the time limit stands still in an outage."""
        assert self.header.deadline is not None
        return postponed(self.outages, self.last_at, self.header.deadline + self.outage_ms)

    @property
    def last_played_at(self) -> int:
        """The time of the player's last event, or of the deal."""
        at = played_at = self.header.dealt_at
        for entry, wait_ms in log.entries(self.log):
            at += wait_ms
            played_at = played_at if entry in (*log.GAPS, log.TIMEOUT) else at
        return played_at

    @property
    def was_abandoned(self) -> bool:
        """Whether it had no deadline, and the server ended it after it had long been idle."""
        return self.header.deadline is None and any(
            event == log.TIMEOUT for event, _ in log.entries(self.log)
        )

    def after_outages(self, outages: Outages) -> "Game":
        """The game with a clock that has stood still in those of `outages` that came while it ran."""
        if not outages or outages[-1].ended_at <= self.last_at:
            return self
        if self.ended or self.paused or self.started_at is None:
            return self
        since = max(self.last_at, self.header.dealt_at + self.header.opening_ms)
        return self._replace(outages=tuple(one for one in outages if one.ended_at > since))

    def already_has(self, seq: int, event: str) -> bool:
        return seq < self.seq and next(islice(log.events(self.log), seq, None))[0] == event

    def refusal(self, seq: int, event: str) -> Refusal | None:
        """Why a player may not add `event` at `seq`, or None if they may."""
        if seq != self.seq:
            return Refusal.of("stale_seq", seq=self.seq, sent=seq)
        if self.status != "playing":
            return Refusal.of("game_over")
        broken = self._broken_rule(event)
        return None if broken is None else Refusal.of(broken.reason, **broken.params)

    def refund_due(self, round_trip_ms: int, now: int) -> int:
        if not self.has_new_card:
            return 0
        quota = (self.elapsed_ms(now) + self.refunded_ms) // REFUNDED_SHARE - self.refunded_ms
        return max(0, min(round_trip_ms, MOST_REFUND_MS, quota, now - self.last_at))

    def after_delay(self, delay: Delay, now: int) -> "Game":
        """The game just before an event at `now`, with what is due of `delay` left off its clock."""
        if self.started_at is None or self.paused:
            return self
        game = self._with_outages_logged(now)
        if delay.offline_ms:
            return game._leaving_out(log.OFFLINE, max(0, min(delay.offline_ms, now - game.last_at)))
        refund_ms = game.refund_due(delay.round_trip_ms, now)
        return game._leaving_out(log.REFUND, refund_ms) if refund_ms else game

    def after(self, event: str, now: int) -> "Game":
        """The game with one more event, which `refusal` has let through."""
        if self.outages:
            return self._with_outages_logged(now).after(event, now)
        (
            header,
            written,
            seq,
            status,
            position,
            trail,
            moves,
            undoable,
            unseen,
            result,
            started_at,
            last,
            work_at_deal,
            paused,
            outage_ms,
            _,
            refunded_ms,
            refunded_at_result_ms,
            _,
            _,
        ) = self
        showed_a_card = False
        rules = header.rules
        at = max(now, last)  # a log's times never fall
        if event == log.PAUSE:
            return self._paused_at(at)
        if started_at is None:
            started_at = at
        elif paused:
            started_at += at - last

        if event == log.UNDO:
            trail = _without_last_move(trail)
            position = trail.checkpoint
            for move in trail.moves:
                position = rules.after(position, move)
            moves, undoable = moves - 1, undoable - 1
        elif event in (log.RESIGN, log.TIMEOUT):
            status = "lost"
        else:
            for move in rules.finishing_moves(position) if event == log.FINISH else (event,):
                if len(trail.moves) == CHECKPOINT_EVERY:
                    trail = Trail(position, (move,), trail)
                else:
                    trail = Trail(trail.checkpoint, (*trail.moves, move), trail.earlier)
                position = rules.after(position, move)
                moves += 1
            showed_a_card = bool(unseen & ~position.unshown)
            unseen &= position.unshown
            final = rules.undo == "off" or (rules.undo == "safe" and showed_a_card)
            # A head start cannot be undone, and is no result until its player has moved.
            is_given = seq < header.opening and header.head_start > 0
            undoable = 0 if final or is_given else undoable + 1
            if position.home > result.home and not is_given:
                result, refunded_at_result_ms = (
                    Result(position.home, at - started_at, rules.goal),
                    refunded_ms,
                )
                status = "won" if rules.is_won(position) else status
            if header.puzzle:
                status = _status_of(header.puzzle.task, rules, position, moves)

        written += log.entry(event, at - last)
        return Game(
            header,
            written,
            seq + 1,
            status,
            position,
            trail,
            moves,
            undoable,
            unseen,
            result,
            started_at,
            at,
            work_at_deal,
            False,
            outage_ms,
            (),
            refunded_ms,
            refunded_at_result_ms,
            showed_a_card,
            event == log.UNDO or position.home < self.position.home,
        )

    def continued(self, more_log: bytes) -> Iterator[tuple[str, "Game"]]:
        """Each further event of a log, with the game after it."""
        game = self._replace(outages=()) if self.outages else self
        for event, wait_ms in log.entries(more_log):
            if event in log.GAPS:
                game = game._leaving_out(event, wait_ms)
            else:
                game = game.after(event, game.last_at + wait_ms)
                yield event, game

    def timed_events(self) -> Iterator[tuple[str, int]]:
        """Each event of the log, with the time on the game's clock. Nothing is replayed."""
        at, is_running = 0, self.header.is_timed_from_deal
        for event, wait_ms in log.events(self.log):
            at += wait_ms if is_running else 0
            is_running = event != log.PAUSE
            yield event, at

    def refunds(self) -> Iterator[int]:
        """What was refunded just before each event."""
        refund_ms = 0
        for entry, ms in log.entries(self.log):
            if entry == log.REFUND:
                refund_ms = ms
            elif entry not in log.GAPS:
                yield refund_ms
                refund_ms = 0

    def standing_moves(self) -> list[Move]:
        """Each move that was not undone. The finish is left out."""
        moves: list[Move] = []
        for entry, _ in log.entries(self.log):
            if entry == log.UNDO:
                moves.pop()
            elif log.is_move(entry):
                moves.append(entry)
        return moves

    def _with_outages_logged(self, now: int) -> "Game":
        if not self.outages:
            return self
        return self._replace(outages=())._leaving_out(
            log.OUTAGE, outage_between(self.outages, self.last_at, now)
        )

    def _leaving_out(self, gap: str, ms: int) -> "Game":
        assert self.started_at is not None
        return self._replace(
            log=self.log + (log.entry(gap, ms) if ms else b""),
            started_at=self.started_at + ms,
            last_at=self.last_at + ms,
            outage_ms=self.outage_ms + ms * (gap == log.OUTAGE),
            refunded_ms=self.refunded_ms + ms * (gap == log.REFUND),
        )

    def _paused_at(self, at: int) -> "Game":
        started_at = self.started_at
        if self.paused and started_at is not None:
            started_at += at - self.last_at
        written = self.log + log.entry(log.PAUSE, at - self.last_at)
        return self._replace(
            log=written, seq=self.seq + 1, started_at=started_at, last_at=at, paused=True, has_new_card=False
        )

    def _broken_rule(self, event: str) -> Reason | None:
        rules, puzzle = self.header.rules, self.header.puzzle
        if event in (log.RESIGN, log.PAUSE):
            return None
        if event == log.FINISH:
            return None if rules.can_finish(self.position) and not puzzle else Reason.of("cannot_finish")
        if event != log.UNDO:
            broken = rules.refusal(self.position, event)
            return broken or (puzzle.task.broken_rule(rules, self.position, event) if puzzle else None)
        if self.undoable:
            return None
        if rules.undo == "off":
            return Reason.of("undo_off")
        return Reason.of("undo_would_unshow") if self.moves else Reason.of("nothing_to_undo")


def _status_of(task: Task, rules: Solitaire, position: Position, moves: int) -> GameStatus:
    if measure(rules, position) >= task.target:
        return "won"
    return "playing" if moves < task.moves and task.legal(rules, position) else "lost"


def _without_last_move(trail: Trail) -> Trail:
    if len(trail.moves) == 1 and trail.earlier:
        return trail.earlier
    return Trail(trail.checkpoint, trail.moves[:-1], trail.earlier)
