import io
import itertools
import json

import pytest

from samedeal.app import deal_files
from samedeal_protocol.boards import read_board
from tests.support.boards import MICROSOFT_1, PYSOL_KLONDIKE_31999
from tests.support.process import run_samedeal

DEALS = [{"game": "freecell", "microsoft": 1}, {"game": "klondike", "seed": "a"}]
COLUMNS = MICROSOFT_1.splitlines()
BY_ROWS = "\n".join(" ".join(c.split()[row] for c in COLUMNS if row < len(c.split())) for row in range(7))


def entries_in(text):
    return list(deal_files.entries_in(io.StringIO(text, newline=None)))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(DEALS),
        json.dumps(DEALS, indent=2),
        f"```json\n// two deals\n{json.dumps(DEALS, indent=2)}\n```",
        "[\n" + ",\r\n".join(map(json.dumps, DEALS)) + "\n]",
        "[" + ",\n".join(map(json.dumps, DEALS)) + "]",
        "\n".join(json.dumps(deal, indent=1) for deal in DEALS),
        "\n\n".join(map(json.dumps, DEALS)),
    ],
)
def test_json_in_any_shape(text):
    assert [json.loads(entry.json) for entry in entries_in(text)] == DEALS


@pytest.mark.parametrize(
    "text",
    [
        "Foundations: H-0 C-0 D-0 S-0\nFreecells: - - - -\n" + "".join(f": {line}\n" for line in COLUMNS),
        "\ufeff# deal 1\r\n" + MICROSOFT_1.replace("T", "10").replace("\n", " \r\n\r\n").lower(),
        MICROSOFT_1.translate(str.maketrans("CDHS ", "♣♦♥♠\t")),
        BY_ROWS,
    ],
)
def test_a_board_as_people_have_it(text):
    (entry,) = entries_in(text)
    assert json.loads(entry.json) == {"game": "freecell", "layout": {"tableau": [c.split() for c in COLUMNS]}}
    assert read_board(text) == read_board(MICROSOFT_1)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (MICROSOFT_1.replace("4S", "4X"), "line 3: '4X' is not a card"),
        (MICROSOFT_1.replace("7C", "KD"), "line 7: KD is also on line 1"),
        (MICROSOFT_1.replace(" AD", ""), "line 5: this column needs 6 cards; the board lacks AD"),
        ("\n".join(COLUMNS[:7]), "line 1: this has 7 columns"),
        ("Freecells: 6S\n" + MICROSOFT_1, "line 1: only a fresh deal"),
        (PYSOL_KLONDIKE_31999.replace(" QD", ""), "line 1: the Talon: line lacks QD"),
        (json.dumps(DEALS, indent=2).replace('"a"', "a"), "line 8: This is not JSON"),
        (json.dumps(DEALS[0], indent=2).replace(",", ""), "line 3: This is not JSON"),
        ("[" * 100_000, "line 1: This is not JSON"),
        ("Dear diary,\nit rained.", "line 1: 'Dear' is not a card"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_once_by_its_line_and_card(text, fault):
    (named,) = (entry.fault for entry in entries_in(text) if entry.fault)
    assert named.startswith(fault)


def test_boards_need_no_blank_line_between_them():
    text = MICROSOFT_1 * 2 + PYSOL_KLONDIKE_31999.translate(str.maketrans("<>", "[]"))
    assert [json.loads(entry.json)["game"] for entry in entries_in(text)] == [
        "freecell",
        "freecell",
        "klondike",
    ]


@pytest.mark.usefixtures("compiled_solver")
def test_solve_reads_boards_and_numbers(tmp_path):
    def solved(text, *flags):
        (tmp_path / "deals").write_text(text)
        ended = run_samedeal("solve", tmp_path / "deals", *flags)
        return [json.loads(line).get("solution") for line in ended.stdout.splitlines()], ended.stderr

    boards, said = solved("\n".join([MICROSOFT_1, PYSOL_KLONDIKE_31999, MICROSOFT_1[1:]]), "--draw", 3)
    assert said == "samedeal: line 19: 'D' is not a card; write a rank and a suit, like TD\n"
    deals = [DEALS[0], {"game": "klondike", "draw": 3, "pysol": 31999}, {"game": "klondike", "microsoft": 1}]
    assert solved(json.dumps(deals)) == (
        boards,
        "samedeal: deal 3: microsoft: Klondike has no such numbered deals\n",
    )
    assert boards[0]


@pytest.mark.parametrize(
    ("start", "deal"),
    [("", '{"seed": "a"}\n'), ("[", '{"seed": "a"}, '), ("[\n", '{\n "seed": "a"\n},\n'), ("", MICROSOFT_1)],
    ids=["lines", "an array on one line", "an indented array", "boards"],
)
def test_a_file_is_read_only_as_far_as_it_is_needed(start, deal):
    source = io.StringIO(start + deal * (40_000_000 // len(deal)))
    entries = list(itertools.islice(deal_files.entries_in(source), 3000))
    assert (len(entries), len({entry.json for entry in entries}), entries[-1].fault) == (3000, 1, "")
    assert source.tell() < 30_000_000


def test_a_fault_far_into_an_array_is_named_by_its_line():
    *deals, fault = entries_in("[\n" + '{"seed": "a"},\n' * 30_000 + '{"seed": a}]')
    assert (len(deals), fault.fault) == (
        30_000,
        "line 30002: This is not JSON: Expecting value at column 10.",
    )
