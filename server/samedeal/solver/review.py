"""After a loss: could the deal be won, and which move threw that away?"""

import time

from samedeal.rules.advice import advice_of
from samedeal.rules.cards import CardSet
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind
from samedeal.solver.solving import QUICK_WIDTH, replay, shorten, solve
from samedeal.solver.verdict import Review, Verdict

FOR_THE_DEAL_S, FOR_A_POSITION_S, IN_ALL_S = 1.0, 0.25, 3.5


def review(rules: Solitaire, start: Position, moves: list[Move], unseen: list[CardSet]) -> Review:
    """`unseen[n]` is what the player had not seen when they chose `moves[n]`."""
    positions = replay(rules, start, moves)
    found = _turning_point(rules, positions, moves, unseen)
    fork = positions[found.lost_at - 1 if found.lost_at else -1]
    return found._replace(line=found.line and shorten(rules, fork, found.line, FOR_THE_DEAL_S, QUICK_WIDTH))


def _turning_point(
    rules: Solitaire, positions: list[Position], moves: list[Move], unseen: list[CardSet]
) -> Review:
    start, deadline = positions[0], time.process_time() + IN_ALL_S
    last = solve(rules, positions[-1], FOR_A_POSITION_S if moves else FOR_THE_DEAL_S)
    if last.winnable:
        return Review(True, line=last.line)
    won = solve(rules, start, FOR_THE_DEAL_S) if moves else last
    if not won.winnable:
        return Review(won.winnable)

    # A lost position leads only to lost ones, so the turning point is found by halving.
    verdicts: dict[int, Verdict] = {0: won, len(moves): last}
    low, seconds = 0, FOR_A_POSITION_S
    while True:
        high = min(index for index in verdicts if index > low)
        left = deadline - time.process_time()
        if high - low > 1:
            index = (low + high) // 2
        elif verdicts[high].winnable is None and left > 0:  # undecided is not lost, so look harder
            index, seconds = high, 2 * seconds
        else:
            break
        verdicts[index] = solve(
            rules, positions[index], min(seconds if index == high else FOR_A_POSITION_S, left)
        )
        if verdicts[index].winnable:
            low = index
        if low == len(moves):
            return Review(True, line=verdicts[low].line)

    before = positions[low]
    its_way = blind.plan(rules, before, unseen[low], "hard", is_natural=True)
    advice = advice_of(rules)
    its_plays, mine = ([*map(advice.gist, advice.plays(before, line))] for line in (its_way, [moves[low]]))
    # A draw is the same choice only if it comes at the same point. With every card seen, so is any move.
    agrees = its_way[:1] == [moves[low]] or (unseen[low] != 0 and any(play in its_plays for play in mine))
    return Review(
        True, high, verdicts[high].winnable is False, verdicts[low].line, next(iter(its_way), None), agrees
    )
