"""Between the engine's positions and moves, and the search's."""

from samedeal.games.calculation.rules import COLUMNS, F1, FOUNDATIONS, MOVE, STOCK, T1, WASTE
from samedeal.games.calculation.solver import state as s
from samedeal.games.calculation.solver.search import PLAY, TURNED
from samedeal.rules.cards import RANK
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver.compiled import Array, zeros


def encode(position: Position, with_stock: bool) -> tuple[Array, Array, Array]:
    """The state before any card has a slot, the cards in the order that they get one, and what `is_doomed`
    needs."""
    piles = position.piles
    rows = [(RANK[card], index - T1) for index in COLUMNS for card in piles[index]]
    on_piles = len(rows)
    rows += [(RANK[card], TURNED) for card in piles[WASTE] + (piles[STOCK][::-1] if with_stock else ())]
    arriving = zeros(len(rows) + 1, 14) + s.ALL
    # Nothing is doomed while the order is unknown, or while some card on a pile has no slot yet.
    for step in range(on_piles, len(rows) if with_stock else 0):
        slots = 0
        for rank, _ in rows[step:]:
            arriving[step, rank] = slots
            slots |= int(s.SLOTS_OF[rank])
    cards = zeros(len(rows), 2)
    cards.flat = [number for row in rows for number in row]
    return s.start_state([len(piles[foundation]) for foundation in FOUNDATIONS]), cards, arriving


def write_out(
    position: Position, choices: list[tuple[int, int]], plays_are_chosen: bool = False
) -> list[Move]:
    heights = [len(position.piles[foundation]) for foundation in FOUNDATIONS]
    on_piles = sum(len(position.piles[index]) for index in COLUMNS)
    piles = [[slot for slot, lies_on in choices[:on_piles] if lies_on == pile] for pile in range(4)]
    is_turned, line = bool(position.piles[WASTE]), []

    def go_home(source: int, slot: int) -> None:
        line.append(MOVE[source][F1 + slot // 13][1])
        heights[slot // 13] += 1

    def play_all() -> None:
        while ready := [
            n for n, pile in enumerate(piles) if pile and pile[-1] % 13 == heights[pile[-1] // 13]
        ]:
            go_home(T1 + ready[0], piles[ready[0]].pop())

    for slot, pile in choices[on_piles:]:
        if pile >= PLAY:
            go_home(T1 + pile - PLAY, piles[pile - PLAY].pop())
            continue
        if not plays_are_chosen:
            play_all()
        line += [] if is_turned else [DRAW]
        is_turned = False
        if pile == s.DIRECT:
            go_home(WASTE, slot)
        else:
            line.append(MOVE[WASTE][T1 + pile][1])
            piles[pile].append(slot)
    play_all()
    return line
