"""Plain Spider: move a whole run if that turns a card, joins its suit or frees a column. Else deal a row."""

from itertools import permutations
from random import Random

from samedeal.games.spider.rules import PARTS, T1, Spider, follows
from samedeal.rules.cards import RANK
from samedeal.rules.position import ROW, Move, Position
from samedeal.solver.plain import Played, take_first_useful

_ORDERS = list(permutations(("turns a card", "joins its suit", "empties a column")))


def play(rules: Spider, start: Position, player: int) -> Played:
    habits, given_up_at = Random(f"habits {player}"), set[int]()
    order, for_high_cards = [*habits.choice(_ORDERS), "builds", "digs"], habits.choice((0, 1, 1))

    def useful(position: Position, legal: list[Move], chance: Random) -> list[Move]:
        stock = len(position.piles[0])
        moves = [
            (order.index(use), chance.random() - for_high_cards * _rank(position, move), move)
            for move in legal
            if move != ROW and (use := _use(position, move))
        ]
        if moves and stock not in given_up_at:
            return [move for *_, move in sorted(moves)]
        given_up_at.add(stock)
        return (
            [move for move in legal if _fills_a_column(position, move)] if stock and ROW not in legal else []
        )

    return take_first_useful(rules, start, player, useful)


def _rank(position: Position, move: Move) -> int:
    source, _, count = PARTS[move]
    return RANK[position.piles[T1 + source][-count]]


def _fills_a_column(position: Position, move: Move) -> bool:
    source, target, count = PARTS[move]
    return not position.piles[T1 + target] and len(position.piles[T1 + source]) > count


def _use(position: Position, move: Move) -> str:
    source, target, count = PARTS[move]
    column, onto = position.piles[T1 + source], position.piles[T1 + target]
    card, left = column[-count], len(column) - count
    if not left:
        return "empties a column" if onto else ""
    if left == position.down[T1 + source]:
        return "turns a card"
    is_in_order = RANK[column[left - 1]] == RANK[card] + 1
    if onto and follows(onto[-1], card) and not follows(column[left - 1], card):
        return "joins its suit"
    return "" if is_in_order else "builds" if onto else "digs"
