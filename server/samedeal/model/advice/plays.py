"""A line as a person reads it: the cards that move, each with the draws that lead to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from samedeal.rules.cards import Card
from samedeal.rules.position import CELLS, F1, FOUNDATIONS, PARTS, STOCK, T1, WASTE, Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol import advice, answers


class Play(NamedTuple):
    before: Position
    """After the draws."""
    source: int
    target: int
    card: Card
    draws: int = 0

    @classmethod
    def of(cls, position: Position, move: Move, draws: int = 0) -> "Play":
        source, target, count = PARTS[move]
        return cls(position, source, target, position.piles[source][-count], draws)

    @property
    def goes_home(self) -> bool:
        return self.target in FOUNDATIONS

    @property
    def onto(self) -> Card | None:
        return next(reversed(self.before.piles[self.target]), None)

    @property
    def left_behind(self) -> tuple[Card, ...]:
        pile = self.before.piles[self.source]
        return pile[: pile.index(self.card)]


def is_draw(move: Move) -> bool:
    return STOCK in PARTS[move][:2]


def plays(rules: Solitaire, position: Position, line: Sequence[Move]) -> Iterator[Play]:
    draws = 0
    for move in line:
        if not is_draw(move):
            yield Play.of(position, move, draws)
        draws = draws + 1 if is_draw(move) else 0
        position = rules.after(position, move)


def say(rules: Solitaire, reason: str, **params: str | int) -> answers.Sentence:
    return advice.sentence(reason, params, suits_matter=not rules.sequences)


def instruction(rules: Solitaire, play: Play) -> answers.Sentence:
    card, onto = play.card, play.onto
    if rules.sequences:
        if play.goes_home:
            return say(rules, "play_on_series", card=card, series=play.target - F1 + 1)
        if onto:
            return say(rules, "put_on_pile", card=card, target=onto, pile=play.target - T1 + 1)
        return say(rules, "start_pile", card=card, pile=play.target - T1 + 1)
    is_drawn = play.draws and play.source == WASTE
    if play.goes_home:
        return say(rules, "draw_to_send_home" if is_drawn else "send_home", card=card)
    if play.target in CELLS:
        return say(rules, "put_in_cell", card=card)
    if onto is None:
        return say(rules, "draw_to_put_in_empty" if is_drawn else "put_in_empty", card=card)
    reason = (
        "draw_to_put_on_card" if is_drawn else "take_down" if play.source in FOUNDATIONS else "put_on_card"
    )
    return say(rules, reason, card=card, target=onto)


def steps(rules: Solitaire, position: Position, line: Sequence[Move]) -> list[answers.Step]:
    return [{**instruction(rules, play), "moves": play.draws + 1} for play in plays(rules, position, line)]
