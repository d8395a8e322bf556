"""Why a move lost: what it did that a winning line from the same position does not."""

from collections.abc import Sequence

from samedeal.model.advice.plays import Play, is_draw, plays, say
from samedeal.rules.cards import Card
from samedeal.rules.position import CELLS, F1, STOCK, T1, WASTE, Move, Position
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
        blocked = _blocked(rules, rules.after(position, lost_by), winning)
        return blocked or say(rules, "wrong_order", next=first.card)
    mine = Play.of(position, lost_by)
    found = (_sent_home if mine.goes_home else _placed)(rules, mine, winning) or _taken(rules, mine, winning)
    if found := found or _blocked(rules, rules.after(position, lost_by), winning):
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


def _blocked(rules: Solitaire, position: Position, winning: list[Play]) -> Sentence | None:
    """Follows the winning line from after the losing move, up to the first card that it cannot play."""
    for play in winning:
        if _is_made(rules, position, play):
            continue
        is_in_stock = any(play.card in position.piles[pile] for pile in (STOCK, WASTE))
        reached = _drawn_to(rules, position, play.card) if is_in_stock else position
        if reached is None:
            return say(rules, "out_of_reach", next=play.card)
        moves = (move for move in rules.legal(reached) if not is_draw(move))
        tried = (rules.after(reached, move) for move in moves if Play.of(reached, move).card == play.card)
        if not (following := next((after for after in tried if _is_made(rules, after, play)), None)):
            if play.onto and not play.goes_home:
                return say(rules, "blocks_building", next=play.card, target=play.onto)
            return say(rules, "blocks_card", next=play.card)
        position = following
    return None


def _is_made(rules: Solitaire, position: Position, play: Play) -> bool:
    """Whether the card lies where `play` puts it. Without suits, it also matters which pile that is."""
    index, pile = next((index, pile) for index, pile in enumerate(position.piles) if play.card in pile)
    if play.goes_home or rules.sequences:
        return index == play.target
    if play.target in CELLS or index in CELLS:
        return play.target in CELLS and index in CELLS
    place = pile.index(play.card)
    return index >= T1 and place >= position.down[index] and (pile[place - 1] if place else None) == play.onto


def _drawn_to(rules: Solitaire, position: Position, card: Card) -> Position | None:
    for _ in rules.deck:  # That is enough draws for the rest of this pass and all of the next.
        if position.piles[WASTE][-1:] == (card,):
            return position
        if not (draw := next(filter(is_draw, rules.legal(position)), None)):
            break
        position = rules.after(position, draw)
    return None
