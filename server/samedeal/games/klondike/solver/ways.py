"""The ways to see a new card. Each is a row of moves that ends by turning one, drawing, or winning."""

from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.effort import ROW_SIZE, draws_to, take_step
from samedeal.games.klondike.solver.moves import list_moves
from samedeal.solver.compiled import Array, compiled, is_new, lowest_bit, zeros

JUST_DRAW = -1
Way = list[int]
MOST_STATES = 3000
PARENT, MOVE_HERE = ROW_SIZE, ROW_SIZE + 1


@compiled
def _search(
    deal: Array, rows: Array, unknown: int, may_draw: bool, table: Array, moves: Array, choices: Array
) -> tuple[int, int]:
    """Breadth first, from rows[0]. A choice is a row, and the move from it that shows a card or wins.
    Returns how many choices and rows there are."""
    is_new(table, s.key_of(rows[0]))
    found, filled, index = 0, 1, 0
    while index < filled and found < len(choices) - s.MOST_MOVES:
        row = rows[index]
        for number in range(list_moves(deal, row, moves, True)):
            move, child = moves[number], rows[filled]
            if may_draw and move >> 6 in s.FROM_STOCK and draws_to(deal, row, move & 63):
                continue  # it lies beyond a card not yet seen
            if may_draw or deal[s.LEAVES_STOCK]:
                take_step(deal, row, move, child)
            else:
                s.apply(deal, row, move, child)
            shows_or_wins = child[s.UP] & unknown or (s.is_won(deal, child) and not may_draw)
            if not (shows_or_wins or filled + 1 < len(rows)) or not is_new(table, s.key_of(child)):
                continue
            if shows_or_wins:
                choices[found, 0], choices[found, 1] = index, move
                found += 1
            else:
                child[PARENT], child[MOVE_HERE] = index, move
                filled += 1
        if may_draw and (deal[s.IS_LIMITED] or not index):
            choices[found, 0], choices[found, 1] = index, JUST_DRAW
            found += 1
        index += 1
    return found, filled


@compiled
def _stock_card_home(deal: Array, state: Array) -> int:
    cards = s.reachable(deal, state) & (s.next_in_suit(state[s.HOME]) | s.ACES)
    return s.STOCK_TO_HOME << 6 | lowest_bit(cards) if cards else 0


class Ways:
    def __init__(self, deal: Array, row: Array, unknown: int, may_draw: bool, most: int) -> None:
        self._deal, rows, choices = deal, zeros(MOST_STATES, ROW_SIZE + 2), zeros(most + s.MOST_MOVES, 2)
        rows[0, :ROW_SIZE] = row
        found, filled = _search(deal, rows, unknown, may_draw, zeros(1 << 14), zeros(s.MOST_MOVES), choices)
        self._rows = rows[:filled]
        # A card that is drawn over may not come round again, so drawing at once comes last.
        ends = sorted(
            choices[:found].tolist(), key=lambda end: (end[1] == JUST_DRAW, -end[0] * (end[1] == JUST_DRAW))
        )
        self.found: list[Way] = [[*self._moves_to(index), move] for index, move in ends]

    def last_cards_home(self) -> Way:
        """For a game that is lost, where each card home still counts."""
        homes = [int(home).bit_count() for home in self._rows[:, s.HOME]]
        from_stock = _stock_card_home(self._deal, self._rows[0])
        return self._moves_to(homes.index(max(homes))) or ([from_stock] if from_stock else [])

    def _moves_to(self, index: int) -> Way:
        moves = []
        while index:
            moves.append(int(self._rows[index, MOVE_HERE]))
            index = self._rows[index, PARENT]
        return moves[::-1]
