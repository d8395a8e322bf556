import json
import os
import pty
import subprocess
import termios

import pytest

from samedeal import deal as deal_game
from samedeal import grade
from tests.support.deals import deck_of, new_game, options_of, played, shortest
from tests.support.process import SAMEDEAL, run_samedeal

pytestmark = pytest.mark.usefixtures("compiled_solver")
KLONDIKE, CALCULATION = shortest("klondike", draw=3), shortest("calculation")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_is_solved_in_order_and_bad_lines_are_named(tmp_path, encoding):
    typed = (
        json.dumps({"game": "Klondike", "draw": 3, "layout": KLONDIKE["layout"]}).replace('"T', '"10').lower()
    )
    lines = [typed, "", "{oops", '{"game": "klondike", "draw": 2, "seed": 1}', "  ", json.dumps(CALCULATION)]
    lines += ['{"game": "klondike"}', '{"game": "klondike", "seed": "Family Night", "note": "ignored"}']
    (tmp_path / "deals").write_bytes("\r\n".join(lines).encode(encoding))
    ended = run_samedeal("solve", "--seconds", 30, tmp_path / "deals")
    results = [json.loads(line) for line in ended.stdout.splitlines()]
    assert ([result["winnable"] for result in results], ended.returncode) == (
        [True, None, None, True, None, True],
        1,
    )
    assert [line.split(": ")[1:3] for line in ended.stderr.splitlines()] == [
        ["line 3", "This is not JSON"],
        ["line 4", "draw"],
        ["line 7", "give a layout or a seed"],
    ]
    assert "line 1" not in ended.stderr
    for deal, result in ((KLONDIKE, results[0]), (CALCULATION, results[3])):
        assert (
            played(new_game(deck_of(deal["layout"]), **options_of(deal)), result["solution"]).status == "won"
        )


def test_standard_input_is_read_and_a_terminal_gets_a_progress_bar():
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (24, 80))
    ended = subprocess.run(
        [*SAMEDEAL, "solve", "-"],
        input=json.dumps(KLONDIKE),
        text=True,
        stdout=subprocess.PIPE,
        stderr=its_end,
    )
    assert (ended.returncode, json.loads(ended.stdout)["winnable"]) == (0, True)
    assert b"deal/s" in os.read(terminal, 4096)
    os.close(terminal)
    os.close(its_end)


def test_short_spends_the_time_left_on_a_shorter_line(tmp_path):
    file = tmp_path / "deal.jsonl"
    file.write_text('{"game": "klondike", "seed": "family night"}')
    plain, short = (
        json.loads(run_samedeal("solve", file, "--seconds", 1, *flags).stdout) for flags in ([], ["--short"])
    )
    assert len(short["solution"].split()) < 0.8 * len(plain["solution"].split())


def test_each_result_names_its_deal_and_comes_before_the_input_ends():
    with subprocess.Popen(
        [*SAMEDEAL, "solve", "--grade", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as solving:
        results = []
        for deal in ({"game": "freecell", "microsoft": "#11,982"}, {"game": "FreeCell", "seed": "Grade 1"}):
            print(json.dumps(deal), file=solving.stdin, flush=True)
            results.append(json.loads(solving.stdout.readline()))
    assert [(result["place"], result["deal"], result["winnable"]) for result in results] == [
        ("line 1", {"game": "freecell", "microsoft": 11982}, False),
        ("line 2", {"game": "freecell", "seed": "grade 1"}, True),
    ]
    assert [result["grade"] for result in results] == [None, grade(deal_game("freecell", seed="grade 1"))]
    assert solving.returncode == 0
