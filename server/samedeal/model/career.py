"""What a player's games and races add up to. Each change returns a new career, of bounded size."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from heapq import nlargest
from typing import NamedTuple

from samedeal.model.daily import Daily, challenge_like
from samedeal.model.game import Game
from samedeal.model.history import Attempt, Days
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result, verdict
from samedeal.model.terms import Terms
from samedeal_protocol.fields import Best, ChallengeName, Mode, Verdict

RECENT = 10
CHART_POINTS = 100
RIVALS = 50


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    best_ms: int | None = None
    fewest_moves: int | None = None
    run: int = 0
    """Wins since the last loss."""
    longest_run: int = 0

    def after(self, result: Result, moves: int, timed: bool = True) -> "Tally":
        """A win that is not `timed` sets no best."""
        if not result.won:
            return self._replace(played=self.played + 1, run=0)
        run = self.run + 1
        tally = self._replace(
            played=self.played + 1, won=self.won + 1, run=run, longest_run=max(run, self.longest_run)
        )
        if not timed:
            return tally
        return tally._replace(
            best_ms=_least(self.best_ms, result.elapsed_ms), fewest_moves=_least(self.fewest_moves, moves)
        )


def _least(*figures: int | None) -> int | None:
    return min((figure for figure in figures if figure is not None), default=None)


class DailyTotals(NamedTuple):
    tallies: Mapping[ChallengeName, Tally] = {}
    won: Days = Days()
    played: Days = Days()
    """The days with an attempt in which a card was moved."""

    def after(self, daily: Daily, attempt: Attempt) -> "DailyTotals":
        if not attempt.has_moved:
            return self
        tally = self.tallies.get(daily.challenge, Tally()).after(
            attempt.result, attempt.moves, not attempt.withheld
        )
        return DailyTotals(
            {**self.tallies, daily.challenge: tally},
            self.won.adding(daily.date) if attempt.result.won else self.won,
            self.played.adding(daily.date),
        )


_NO_DAILIES, _NO_DAYS = DailyTotals(), Days()


class Rivalry(NamedTuple):
    wins: int = 0
    losses: int = 0
    ties: int = 0
    run: int = 0
    """Rated wins since the last rated loss."""
    met_at: int = 0

    @property
    def meetings(self) -> int:
        return self.wins + self.losses + self.ties

    def after(self, outcome: Verdict, rated: bool, now: int) -> "Rivalry":
        won, lost = outcome == "win", outcome == "loss"
        run = self.run if not rated else 0 if lost else self.run + won
        return Rivalry(self.wins + won, self.losses + lost, self.ties + (outcome == "tie"), run, now)

    def without(self, outcome: Verdict, rated: bool) -> "Rivalry":
        won, lost, tied = outcome == "win", outcome == "loss", outcome == "tie"
        counts = (self.wins - won, self.losses - lost, self.ties - tied, self.run - (won and rated))
        return Rivalry(*(max(0, count) for count in counts))._replace(met_at=self.met_at)


class Played(NamedTuple):
    at: int
    game: str
    mode: Mode
    solitaire: str
    challenge: ChallengeName | None
    result: Result
    bests: tuple[Best, ...] = ()
    run: int = 0
    """The wins in a row that it made."""


class Duel(NamedTuple):
    at: int
    ghost: str
    rival: str
    outcome: Verdict
    as_ghost: bool


@dataclass(frozen=True)
class Career:
    tallies: dict[Mode, dict[ChallengeName, Tally]] = field(default_factory=dict)
    """Races and practice."""
    vegas_games: int = 0
    bankroll: int = 0
    recent: tuple[Played, ...] = ()
    duels: tuple[Duel, ...] = ()
    rivals: dict[str, Rivalry] = field(default_factory=dict)
    ratings: dict[ChallengeName, Rating] = field(default_factory=dict)
    charts: dict[ChallengeName, tuple[int, ...]] = field(default_factory=dict)
    puzzle_rating: Rating | None = None

    dailies: DailyTotals = _NO_DAILIES
    """As their player sees them, with any that are waiting for a moderator."""
    public_dailies: DailyTotals = _NO_DAILIES
    made_up: Days = _NO_DAYS
    """The days whose daily was won later in its month, without hints."""

    def rating(self, challenge: ChallengeName) -> Rating:
        return self.ratings.get(challenge, Rating())

    @property
    def runs(self) -> dict[str, int]:
        return {rival: rivalry.run for rival, rivalry in self.rivals.items()}

    @property
    def by_mode(self) -> dict[Mode, Mapping[ChallengeName, Tally]]:
        return {"daily": self.dailies.tallies, **self.tallies}

    def records(self, challenge: ChallengeName) -> Tally:
        """Over every mode."""
        tallies = [mode[challenge] for mode in self.by_mode.values() if challenge in mode]
        return Tally(
            sum(tally.played for tally in tallies),
            sum(tally.won for tally in tallies),
            _least(*(tally.best_ms for tally in tallies)),
            _least(*(tally.fewest_moves for tally in tallies)),
            longest_run=max((tally.longest_run for tally in tallies), default=0),
        )

    def after_game(self, game: Game, terms: Terms, too_fast: bool) -> "Career":
        header, rules = game.header, game.header.rules
        if header.lesson or not (terms.counts_without_a_move or game.has_moved) or game.was_abandoned:
            return self
        mode, challenge = terms.mode, challenge_like(rules)
        played = Played(game.last_at, header.id, mode, rules.game, challenge, game.result)
        recent = tuple(nlargest(RECENT, (played, *self.recent), key=lambda one: one.at))
        career = self if header.round else replace(self, recent=recent)  # it would give the event's link away
        if header.daily or header.is_known or header.head_start:
            return career
        # A hint spoils a win, but must not wipe out a loss.
        if rules.options.get("scoring") == "vegas":
            winnings = rules.score(game.position, game.elapsed_ms(game.last_at))
            bankroll = self.bankroll + (min(0, winnings) if header.hinted else winnings)
            career = replace(career, vegas_games=self.vegas_games + 1, bankroll=bankroll)
        if challenge:
            tallies = self.tallies.get(mode, {})
            tally = tallies.get(challenge, Tally())
            tally = (
                tally._replace(played=tally.played + 1)
                if header.hinted and game.result.won
                else tally.after(game.result, game.moves, not too_fast)
            )
            career = replace(career, tallies=self.tallies | {mode: tallies | {challenge: tally}})
        return career

    def noting_bests(self, before: "Career", game: str) -> "Career":
        """Marks a game that has just been counted with the records that it has set."""
        played = next((one for one in self.recent if one.game == game), None)
        if not (played and played.challenge):
            return self
        was, now = before.records(played.challenge), self.records(played.challenge)
        if now.won == was.won:
            return self
        is_set: dict[Best, object] = {
            "first_win": not was.won,
            "time": was.best_ms is not None and now.best_ms != was.best_ms,
            "moves": was.fewest_moves is not None and now.fewest_moves != was.fewest_moves,
            "run": now.longest_run > max(1, was.longest_run),
        }
        run = self.by_mode[played.mode][played.challenge].run
        marked = played._replace(bests=tuple(best for best, is_so in is_set.items() if is_so), run=run)
        return replace(self, recent=tuple(marked if one is played else one for one in self.recent))

    def after_attempt(self, daily: Daily, attempt: Attempt) -> "Career":
        if attempt.withheld == "hidden":
            return self
        public = self.public_dailies if attempt.withheld else self.public_dailies.after(daily, attempt)
        return replace(self, dailies=self.dailies.after(daily, attempt), public_dailies=public)

    def making_up(self, date: datetime.date) -> "Career":
        return replace(self, made_up=self.made_up.adding(date))

    def with_attempts(self, attempts: Mapping[Daily, Attempt]) -> "Career":
        """Counts the dailies again, as after a moderator's ruling."""
        career = replace(self, dailies=DailyTotals(), public_dailies=DailyTotals())
        for daily, attempt in attempts.items():
            career = career.after_attempt(daily, attempt)
        return career

    def with_best_time(self, challenge: ChallengeName, elapsed_ms: int) -> "Career":
        races = self.tallies.get("race", {})
        if challenge not in races:
            return self
        tally = races[challenge]._replace(best_ms=min(elapsed_ms, races[challenge].best_ms or elapsed_ms))
        return replace(self, tallies=self.tallies | {"race": races | {challenge: tally}})

    def without_race(self, place: int, others: Mapping[str, int], rated: bool) -> "Career":
        rivals = {
            rival: met.without(verdict(place, others[rival]), rated) if rival in others else met
            for rival, met in self.rivals.items()
        }
        return replace(self, rivals={rival: met for rival, met in rivals.items() if met.meetings})

    def after_race(self, place: int, others: Mapping[str, int], rated: bool, now: int) -> "Career":
        rivals = self.rivals | {
            rival: self.rivals.get(rival, Rivalry()).after(verdict(place, theirs), rated, now)
            for rival, theirs in others.items()
        }
        # One large race must not push out old friends, nor old friends keep a new rival out.
        kept = {
            *nlargest(RIVALS, rivals, key=lambda rival: rivals[rival].meetings),
            *nlargest(RIVALS, rivals, key=lambda rival: rivals[rival].met_at),
        }
        return replace(self, rivals={rival: rivals[rival] for rival in rivals if rival in kept})

    def rated(self, challenge: ChallengeName, change: Change) -> "Career":
        before = self.rating(challenge)
        rating = before.after(change)
        chart = (*self.charts.get(challenge, (before.points,)), rating.points)[-CHART_POINTS:]
        return replace(
            self, ratings=self.ratings | {challenge: rating}, charts=self.charts | {challenge: chart}
        )

    def after_duel(self, duel: Duel) -> "Career":
        return replace(self, duels=(duel, *self.duels)[:RECENT])
