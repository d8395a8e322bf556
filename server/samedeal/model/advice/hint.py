"""What a plan's first step is, and why."""

from collections.abc import Sequence

from samedeal.model.advice.plays import Play, instruction, plays, say
from samedeal.rules.cards import KING, RANK
from samedeal.rules.position import CELLS, DRAW, MOVE, PILE_NAMES, T1, WASTE, Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.answers import Sentence

_LOOKS_AHEAD, _DIGS_AHEAD = 3, 8  # plays
_WORTH_SAYING = 2  # cards to wait for


def explain(rules: Solitaire, position: Position, plan: Sequence[Move]) -> tuple[list[Move], list[Sentence]]:
    """The step's moves and its sentences. The plan must end where a new card is shown."""
    if not plan:
        return [], [say(rules, "game_lost")]
    later = plays(rules, position, plan)
    first = next(later, None)
    if first is None or (first.draws and first.source != WASTE):
        is_new = first is None and plan[-1] == DRAW
        return list(plan[: first.draws if first else None]), [
            say(rules, "draw_new_card" if is_new else "draw")
        ]
    why = _purpose(rules, first, list(later))
    return list(plan[: first.draws + 1]), [instruction(rules, first), *([why] if why else [])]


def _purpose(rules: Solitaire, play: Play, later: list[Play]) -> Sentence | None:
    if rules.sequences and not play.goes_home:
        return _place_on_pile(rules, play)
    before, left = play.before, play.left_behind
    if 0 < len(left) == before.down[play.source]:
        return say(rules, "turns_card", pile=play.source - T1 + 1)
    for other in later[:_LOOKS_AHEAD]:
        if other.onto == play.card and other.goes_home == play.goes_home:
            return say(rules, "next_follows" if play.goes_home else "takes_next", next=other.card)
        if left and left[-1] in (other.card, other.onto):
            return say(rules, "frees_next", next=left[-1])
    if play.source in CELLS:
        return say(rules, "frees_cell")
    if not (left or rules.sequences) and play.source >= T1:
        return say(rules, "empties_column", pile=play.source - T1 + 1)
    if not play.goes_home and play.source >= T1:
        deeper = [one.card for one in later[:_DIGS_AHEAD] if one.card in left and one.target not in CELLS]
        return say(rules, "digs_towards", next=deeper[0]) if deeper else None
    if not play.goes_home:
        return say(rules, "shortens_stock") if play.source == WASTE and not play.draws else None
    if not rules.sequences and rules.safe(before, [MOVE[play.source][play.target][1]]):
        return say(rules, "not_needed")
    return say(rules, "home_count", home=before.home + 1)


def _place_on_pile(rules: Solitaire, play: Play) -> Sentence | None:
    piles, card, onto = play.before.piles, play.card, play.onto
    if all(RANK[one] == KING for one in (*piles[play.target], card)):
        return say(rules, "kings_go_last")
    if onto is None:
        return say(rules, "covers_nothing")
    waits = [ranks.index(onto[0]) for ranks in _still_needed(rules, play) if onto[0] in ranks]
    is_far_off = min(waits, default=0) >= _WORTH_SAYING
    return _needed_before(rules, play) or (
        say(rules, "not_needed_soon", cards=min(waits), target=onto) if is_far_off else None
    )


def _needed_before(rules: Solitaire, play: Play) -> Sentence | None:
    card, onto = play.card[0], play.onto or ""
    gaps = [
        (ranks.index(onto[0]) - ranks.index(card), series)
        for series, ranks in enumerate(_still_needed(rules, play), 1)
        if card in ranks and onto[0] in ranks[ranks.index(card) + 1 :]
    ]
    if not gaps:
        return None
    gap, series = min(gaps)
    return say(rules, "needed_just_before" if gap == 1 else "needed_before", series=series, target=onto)


def _still_needed(rules: Solitaire, play: Play) -> list[str]:
    """Each foundation's ranks to come."""
    return [
        ranks[len(play.before.piles[PILE_NAMES.index(name)]) :]
        for name, ranks in (rules.sequences or {}).items()
    ]
