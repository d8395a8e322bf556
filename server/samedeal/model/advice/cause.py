"""Why a move lost: what it did that a winning line from the same position does not."""

from collections.abc import Sequence

from samedeal.model.advice.plays import Play, is_draw, plays, say
from samedeal.rules.position import CELLS, F1, T1, WASTE, Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.answers import Sentence


def cause(rules: Solitaire, position: Position, lost_by: Move | None, line: Sequence[Move]) -> Sentence:
    """With no losing move, what was still there to play."""
    winning = list(plays(rules, position, line))
    first = winning[0]
    if lost_by is None:
        return say(rules, "still_winnable", card=first.card)
    if is_draw(lost_by):
        drawn_past = next((play for play in winning if play.source == WASTE or play.draws), first)
        if drawn_past.source == WASTE and not drawn_past.draws:
            return say(rules, "drew_past", card=drawn_past.card)
        return say(rules, "wrong_order", next=first.card)
    mine = Play.of(position, lost_by)
    found = (_sent_home if mine.goes_home else _placed)(rules, mine, winning) or _taken(rules, mine, winning)
    if found:
        return found
    if first.card == mine.card:
        return say(rules, "wrong_place", card=mine.card)
    return say(rules, "wrong_order", next=first.card)


def _sent_home(rules: Solitaire, mine: Play, winning: list[Play]) -> Sentence | None:
    for play in winning:
        if play.onto == mine.card and not (play.goes_home or rules.sequences):
            return say(rules, "home_too_soon", card=mine.card, next=play.card)
        if play.card == mine.card and play.goes_home:
            is_other = play.target != mine.target
            return (
                say(rules, "wrong_foundation", card=mine.card, series=play.target - F1 + 1)
                if is_other
                else None
            )
    return None


def _placed(rules: Solitaire, mine: Play, winning: list[Play]) -> Sentence | None:
    onto = mine.onto
    if mine.target in CELLS:
        parked = next((play for play in winning if play.target in CELLS), mine)
        is_last = sum(not mine.before.piles[cell] for cell in CELLS) == 1
        return (
            say(rules, "took_last_cell", next=parked.card) if is_last and parked.card != mine.card else None
        )
    if onto is None:
        filling = next(
            (play for play in winning if T1 <= play.target < CELLS.start and play.onto is None), mine
        )
        return say(rules, "filled_empty", next=filling.card) if filling.card != mine.card else None
    going_home = [play.card for play in winning if play.goes_home]
    covering = next((play for play in winning if play.onto == onto and not play.goes_home), None)
    if covering and covering.card == mine.card:
        return None
    if mine.card in going_home and going_home.index(onto) < going_home.index(mine.card):
        return say(rules, "buried_card", target=onto, card=mine.card)
    return say(rules, "covered_parent", target=onto, next=covering.card) if covering else None


def _taken(rules: Solitaire, mine: Play, winning: list[Play]) -> Sentence | None:
    taken = next((play for play in winning if play.source == WASTE), mine)
    shifts = mine.source == WASTE and rules.options.get("draw", 1) != 1
    return (
        say(rules, "shifted_stock", card=mine.card, next=taken.card)
        if shifts and taken.card != mine.card
        else None
    )
