"""Hints and reviews. Each sentence says only what the position, or the line from it, shows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from samedeal.rules.cards import Card, Pile
from samedeal.rules.position import TURN_OVER, Move, Position, is_draw, parse
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Solitaire

say = Reason.of
_LOOKS_AHEAD = 3  # plays


class Play(NamedTuple):
    """A card that moves, as a person reads a line."""

    before: Position
    """After the draws that lead to it."""
    move: Move
    source: str
    target: str
    card: Card
    onto: Card | None
    left_behind: Pile
    draws: int

    @property
    def goes_home(self) -> bool:
        return self.target[0] == "f"


@dataclass(frozen=True)
class Advice(ABC):
    """A game's `advice.py` has a subclass named `ADVICE`, and the `SENTENCES` that only it says."""

    rules: Solitaire

    @abstractmethod
    def instruction(self, play: Play) -> Reason: ...

    @abstractmethod
    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        """Why a plan begins with `play`."""

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        """What a losing play does that a winning line from the same position does not."""
        return None

    def play(self, position: Position, move: Move, draws: int = 0) -> Play:
        (source, target, count), piles = parse(move), self.rules.named(position)
        onto = next(reversed(piles[target]), None)
        return Play(
            position, move, source, target, piles[source][-count], onto, piles[source][:-count], draws
        )

    def is_made(self, position: Position, play: Play) -> bool:
        """Whether the card lies where `play` puts it."""
        return play.card in self.rules.named(position)[play.target]

    def gist(self, play: Play) -> object:
        """It is equal for two plays that a person would take for the same."""
        return play.card, play.target

    def plays(self, position: Position, line: Sequence[Move]) -> Iterator[Play]:
        draws = 0
        for move in line:
            if not is_draw(move):
                yield self.play(position, move, draws)
            draws = draws + 1 if is_draw(move) else 0
            position = self.rules.after(position, move)

    def explain(self, position: Position, plan: Sequence[Move]) -> tuple[list[Move], list[Reason]]:
        """The moves and the sentences of a plan's first step. The plan must end at a new card."""
        if not plan:
            return [], [say("game_lost")]
        later = self.plays(position, plan)
        first = next(later, None)
        if first is None:
            return list(plan), [say("draw" if plan[-1] == TURN_OVER else "draw_new_card")]
        if first.draws and first.source not in ("s", "w"):
            return list(plan[: first.draws]), [say("draw")]
        why = self.purpose(first, list(later))
        return list(plan[: first.draws + 1]), [self.instruction(first), *([why] if why else [])]

    def cause(self, position: Position, lost_by: Move | None, line: Sequence[Move]) -> Reason:
        """Why a move lost. With no losing move, what was still there to play."""
        winning = list(self.plays(position, line))
        first = winning[0]
        if lost_by is None:
            return say("still_winnable", card=first.card)
        after, wrong_order = self.rules.after(position, lost_by), say("wrong_order", next=first.card)
        if is_draw(lost_by):
            drawn_past = next((play for play in winning if play.source == "w" or play.draws), first)
            if drawn_past.source == "w" and not drawn_past.draws:
                return say("drew_past", card=drawn_past.card)
            return self._blocked(after, winning) or wrong_order
        mine = self.play(position, lost_by)
        found = self.mistake(mine, winning) or self._blocked(after, winning)
        return found or (say("wrong_place", card=mine.card) if first.card == mine.card else wrong_order)

    def _blocked(self, position: Position, winning: list[Play]) -> Reason | None:
        """Follows the winning line from after the losing move, up to the first card that it cannot play."""
        rules = self.rules
        for play in winning:
            if self.is_made(position, play):
                continue
            if (reached := self._drawn_to(position, play.card)) is None:
                return say("out_of_reach", next=play.card)
            moves = (move for move in rules.legal(reached) if not is_draw(move))
            tried = (rules.after(reached, one) for one in moves if self.play(reached, one).card == play.card)
            if not (following := next((after for after in tried if self.is_made(after, play)), None)):
                if play.onto and not play.goes_home:
                    return say("blocks_building", next=play.card, target=play.onto)
                return say("blocks_card", next=play.card)
            position = following
        return None

    def _drawn_to(self, position: Position, card: Card) -> Position | None:
        for _ in self.rules.deck:  # That is enough draws for the rest of this pass and all of the next.
            piles = self.rules.named(position)
            if card not in piles.get("s", ()) + piles.get("w", ())[:-1]:
                return position
            if not (draw := next(filter(is_draw, self.rules.legal(position)), None)):
                break
            position = self.rules.after(position, draw)
        return None


class ClearingAdvice(Advice):
    """For games in which a card that is played has gone for good."""

    def cause(self, position: Position, lost_by: Move | None, line: Sequence[Move]) -> Reason:
        first, *later = self.plays(position, line)
        if lost_by is None:
            return say("still_winnable", card=first.card)
        if is_draw(lost_by):
            return say("drew_past", card=first.card)
        mine = self.play(position, lost_by)
        if found := self.mistake(mine, [first, *later]):
            return found
        return say("draws_instead", card=mine.card) if first.draws else say("wrong_order", next=first.card)


def leads_on(play: Play, later: list[Play]) -> Reason | None:
    """How the next few plays need this one."""
    for other in later[:_LOOKS_AHEAD]:
        if other.onto == play.card and other.goes_home == play.goes_home:
            return say("next_follows" if play.goes_home else "takes_next", next=other.card)
        if play.left_behind and play.left_behind[-1] in (other.card, other.onto):
            return say("frees_next", next=play.left_behind[-1])
    return None


def misplaced(mine: Play, winning: list[Play]) -> Reason | None:
    """What a card that was put in a column has spoilt there."""
    if (onto := mine.onto) is None:
        filling = next((play for play in winning if play.target[0] == "t" and play.onto is None), mine)
        return say("filled_empty", next=filling.card) if filling.card != mine.card else None
    going_home = [play.card for play in winning if play.goes_home]
    covering = next((play for play in winning if play.onto == onto and not play.goes_home), None)
    if covering and covering.card == mine.card:
        return None
    if mine.card in going_home and going_home.index(onto) < going_home.index(mine.card):
        return say("buried_card", target=onto, card=mine.card)
    return say("covered_parent", target=onto, next=covering.card) if covering else None


def advice_of(rules: Solitaire) -> Advice:
    return cast(Advice, rules.module("advice").ADVICE(rules))
