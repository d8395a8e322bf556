"""Klondike without peeking: list the ways to see a new card, and try each on guesses at the rest."""

from samedeal.rules.cards import BIT, SUIT, CardSet
from samedeal.rules.klondike import COLUMNS, Klondike
from samedeal.rules.position import DRAW, F1, MOVE, STOCK, WASTE, Move, Position
from samedeal.solver.compiled import Array, compiled, copy_row, count_bits, lowest_bit, mixed, shuffle, zeros
from samedeal.solver.halving import best_choice
from samedeal.solver.klondike import state as s
from samedeal.solver.klondike.moves import list_moves, safe_cards
from samedeal.solver.klondike.search import MOVES, PAUSED, WON, Search, advance, is_new, open_row
from samedeal.solver.klondike.translation import NUMBER, encode, write_out

MOST_STATES = 3000
STATES_PER_TRIAL = 400
TRIALS_PER_CHOICE = 60
SLOW_WIN, UNDECIDED = 0.7, 0.3
"""What a trial scores, against 1 for a win at first sight. A blind player seldom finds a win that is deep."""
PARENT, MOVE_HERE = s.STATE_SIZE, s.STATE_SIZE + 1
JUST_DRAW = -1


@compiled
def _ways_on(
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
            if may_draw and move >> 6 in (s.STOCK_TO_HOME, s.STOCK_TO_COLUMN):
                place = deal[s.PLACE_OF + (move & 63)]
                if count_bits(row[s.STOCK] & (2 << place) - 1) != row[s.WASTE_SIZE]:
                    continue  # it lies beyond a card not yet seen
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
        if may_draw:
            choices[found, 0], choices[found, 1] = index, JUST_DRAW
            found += 1
        index += 1
    return found, filled


@compiled
def _trials(
    deal: Array,
    row: Array,
    move: int,
    places: Array,
    first: int,
    count: int,
    limit: int,
    guess: Array,
    cards: Array,
    stack: Array,
    table: Array,
) -> float:
    """Deals the unknown cards into `places` at random, makes the move, and looks for an easy win."""
    score = 0.0
    copy_row(deal, guess)
    for trial in range(first, first + count):
        for index in range(len(places)):
            cards[index] = deal[places[index]]
        shuffle(cards, len(places), trial)
        for index in range(len(places)):
            guess[places[index]] = cards[index]
            guess[s.PLACE_OF + cards[index]] = deal[s.PLACE_OF + deal[places[index]]]
        start = stack[0]
        if move == JUST_DRAW:
            copy_row(row[: s.STATE_SIZE], start)
            start[s.WASTE_SIZE] = min(row[s.WASTE_SIZE] + deal[s.DRAW], count_bits(row[s.STOCK]))
        else:
            s.apply(guess, row, move, start)
        for slot in range(len(table)):
            table[slot] = 0
        open_row(guess, start, True, 0)
        outcome, _, left = advance(guess, stack, 0, table, limit, True, 0)
        if s.is_won(guess, start):
            score += 1
        elif outcome == WON:
            score += SLOW_WIN + (1 - SLOW_WIN) * left / limit
        elif outcome == PAUSED:
            score += UNDECIDED
    return score


def plan(rules: Klondike, position: Position, unseen: CardSet, trials: int, seed: int) -> list[Move]:
    deal, state = encode(rules, position)
    may_draw = any(BIT[card] & unseen for card in position.piles[STOCK])
    if may_draw and rules.passes is None:
        return [_before_the_stock_is_known(rules, position, safe_cards(state[s.HOME]))]

    unknown = [number for card, number in NUMBER.items() if BIT[card] & unseen]
    if len(unknown) < 2 and not may_draw and (won := _searched(deal, state)):
        return write_out(rules, position, won)[0]
    most = (10 if may_draw else 2) + trials // TRIALS_PER_CHOICE
    rows, choices = (
        zeros(MOST_STATES, s.STATE_SIZE + 2),
        zeros(most + s.MOST_MOVES, 2),
    )
    rows[0, : s.STATE_SIZE] = state
    bits = sum(1 << number for number in unknown)
    found, filled = _ways_on(deal, rows, bits, may_draw, zeros(1 << 14), zeros(s.MOST_MOVES), choices)
    if not found:
        return write_out(rules, position, _searched(deal, state) or _last_cards_home(deal, rows[:filled]))[0]

    # Ties go to the first. A card that is drawn over may not come round again, so drawing at once comes last.
    ways = sorted(
        choices[:found].tolist(), key=lambda way: (way[1] == JUST_DRAW, -way[0] * (way[1] == JUST_DRAW))
    )
    places = zeros(len(unknown)) + [_place_in(deal, state, card) for card in unknown]
    room = (zeros(s.DEAL_SIZE), zeros(52), zeros(STATES_PER_TRIAL + 2, MOVES + s.MOST_MOVES), zeros(2048))

    def score(choice: int, first: int, count: int) -> float:
        index, move = ways[choice]
        return _trials(deal, rows[index], move, places, seed + first, count, STATES_PER_TRIAL, *room)

    index, move = ways[
        best_choice(found, trials, score)
        if trials
        else mixed(seed + bits) % (1 if may_draw else min(found, 2))
    ]
    if move == JUST_DRAW:
        return [*write_out(rules, position, _way_to(rows, index))[0], DRAW]
    return write_out(rules, position, [*_way_to(rows, index), int(move)])[0]


def _before_the_stock_is_known(rules: Klondike, position: Position, safe: int) -> Move:
    """With unlimited passes, a look through the stock costs nothing. Only moves that cannot hurt come
    first."""
    for source in (*COLUMNS, *([WASTE] if rules.draw == 1 else [])):
        for card in position.piles[source][-1:]:
            move = MOVE[source][F1 + SUIT[card]][1]
            if safe >> NUMBER[card] & 1 and rules.refusal(position, move) is None:
                return move
    return DRAW


def _place_in(deal: Array, state: Array, card: int) -> int:
    place = int(deal[s.PLACE_OF + card])
    if state[s.STOCK] >> place & 1 and deal[s.STOCK_ORDER + place] == card:
        return s.STOCK_ORDER + place
    column = s.COLUMN_CARDS + 8 * place
    return column + int(deal[column : column + 8].tolist().index(card))


def _searched(deal: Array, state: Array) -> list[int]:
    search = Search(deal, state)
    return search.moves() if search.run(100_000) == WON else []


def _way_to(rows: Array, index: int) -> list[int]:
    moves = []
    while index:
        moves.append(int(rows[index, MOVE_HERE]))
        index = rows[index, PARENT]
    return moves[::-1]


@compiled
def _stock_card_home(deal: Array, state: Array) -> int:
    cards = s.reachable(deal, state) & (s.next_in_suit(state[s.HOME]) | s.ACES)
    return s.STOCK_TO_HOME << 6 | lowest_bit(cards) if cards else 0


def _last_cards_home(deal: Array, rows: Array) -> list[int]:
    """The game is lost, but each card home still counts."""
    homes = [int(home).bit_count() for home in rows[:, s.HOME]]
    from_stock = _stock_card_home(deal, rows[0])
    return _way_to(rows, homes.index(max(homes))) or ([from_stock] if from_stock else [])
