"""Boards as other programs write them."""

import io
import json

import pytest

from samedeal.app.deal_files import entries_in
from samedeal_protocol.boards import read_board
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.options import DealChoice
from samedeal_protocol.parsing import parse_deal
from tests.support.deals import deck_of, layout_of

# The first deal of TestDeals.txt in ShootMe's Klondike-Solver.
DIGITS = (
    "042041044124023073111012123081104093031052051121094074061091083102043071132134113114131022103013"
    "062032101011014034054021112064092082133033072053084063024122"
)
LAYOUT = read_board(DIGITS)
TALON, COLUMNS = " ".join(LAYOUT["stock"]), "\n".join(map(" ".join, LAYOUT["tableau"]))


def test_digits_are_dealt_row_by_row():
    assert LAYOUT["tableau"][:3] == [["4D"], ["4C", "AD"], ["4S", "QH", "5D"]]
    assert (LAYOUT["stock"][:2], LAYOUT["stock"][-1]) == (["KC", "2D"], "QD")


@pytest.mark.parametrize(
    "text",
    [
        f"Talon: ==> {TALON} <==\n{COLUMNS}",
        f"Game #1\nTalon: {TALON}\n{COLUMNS}",
        f"Klondike deal 24\n-=-=-=-=-=-\n\nTalon: {TALON}\n{COLUMNS}\n====================",
        f"#Draw 1\r\n {DIGITS[:78]} {DIGITS[78:]} \r\n",
    ],
)
def test_a_board_is_read_alone_and_in_a_file_of_several(text):
    assert read_board(text) == LAYOUT
    entries = entries_in(io.StringIO(f"{text}\n\n{text}\n"))
    assert [entry.fault or json.loads(entry.json)["layout"] for entry in entries] == [LAYOUT] * 2


@pytest.mark.parametrize(
    ("digits", "fault"),
    [(DIGITS[3:], "51 cards"), (DIGITS[:-3] + "145", "'145'"), (DIGITS[:-3] + "042", "4D")],
)
def test_a_fault_in_digits_is_named(digits, fault):
    with pytest.raises(InvalidValue, match=fault):
        read_board(digits)


@pytest.mark.parametrize(
    "lines",
    [
        *(
            f"{label}: H-0 C-0\nTalon: {TALON}"
            for label in ("Decks", "Deck", "Founds", "Foundation", "Found")
        ),
        *(f"{label}: - -\nQueue: {TALON}" for label in ("FC", "Freecells", "Freecell")),
        *(f"{label}: 0\nTalon: {TALON}" for label in ("Num-Redeals", "Readels-Num", "Readeals-Number")),
    ],
)
def test_every_label_of_freecell_solver_is_read(lines):
    assert read_board(f"{lines}\n{COLUMNS}") == LAYOUT


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TALON, "this has 1 column;"),
        (f"{TALON} {' '.join(COLUMNS.split())}", "line 1: .* name its game"),
        ("8S 8S", "line 1: 8S is there twice"),
    ],
)
def test_a_fault_is_told_in_good_english(text, said):
    with pytest.raises(InvalidValue, match=said):
        read_board(text)


def test_solvitaires_json_is_read():
    columns = [[card.lower().replace("t", "10") for card in column] for column in LAYOUT["tableau"]]
    klondike = {
        "tableau piles": columns,
        "stock": LAYOUT["stock"][::-1],
        "waste": [],
        "foundations": [[]] * 4,
    }
    options, choice = parse_deal(json.dumps(klondike), draw=3)
    assert (options.game, options.draw, choice.layout) == ("klondike", 3, LAYOUT)
    assert DealChoice(layout=json.dumps(klondike)) == choice

    freecell = layout_of("freecell", deck_of(LAYOUT))
    options, choice = parse_deal(json.dumps({"tableau piles": freecell["tableau"]}))
    assert (options.game, choice.layout) == ("freecell", freecell)
    with pytest.raises(Refusal, match="'waste' must be empty"):
        parse_deal(json.dumps(klondike | {"waste": ["AS"]}))
