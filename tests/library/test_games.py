import pickle
import pydoc
import subprocess
import sys
from pathlib import Path

import pytest

import samedeal
from tests.support.boards import MICROSOFT_1, PYSOL_KLONDIKE_31999
from tests.support.deals import SEEDS
from tests.support.process import run_samedeal

ROOT = Path(__file__).parents[2]
SEED, LINE = SEEDS["klondike-3"]["seed"], SEEDS["klondike-3"]["line"].split()


async def test_a_seed_deals_the_cards_that_the_server_deals(ada):
    served = await ada.play(" Family Night", draw=3)
    game = samedeal.deal("klondike", seed="family night", draw=3)
    assert ({name: list(pile) for name, pile in game.piles.items()}, game.legal) == (
        served["piles"],
        served["legal"],
    )


def test_a_number_and_its_text_are_one_deal():
    assert samedeal.deal(text=MICROSOFT_1.lower()).piles == samedeal.deal(microsoft="#1").piles
    assert samedeal.deal(text=PYSOL_KLONDIKE_31999).piles == samedeal.deal(pysol=31999).piles


def test_a_random_deal_can_be_dealt_again_by_its_seed():
    game = samedeal.deal("calculation")
    assert samedeal.deal("calculation", seed=game.seed) == game != samedeal.deal("calculation")


def test_a_move_makes_another_game():
    game = samedeal.deal(seed=SEED, draw=3)
    won = game.move(*LINE)
    assert (won.won, won.home, won.legal, won.moves) == (True, 52, [], tuple(LINE))
    assert (game.won, game.home, game.moves) == (False, 0, ())
    assert pickle.loads(pickle.dumps(won)) == won


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: samedeal.deal("yukon"), "game: 'yukon' is not one of"),
        (lambda: samedeal.deal(draw=2), "draw: must be 1 or 3"),
        (lambda: samedeal.deal("freecell", draw=3), "draw: there is no such option"),
        (lambda: samedeal.deal(seed="a", pysol=1), "give only one of"),
        (lambda: samedeal.deal("klondike", microsoft=1), "microsoft: Klondike has no such numbered deals"),
        (lambda: samedeal.deal(text="AS 1X"), "line 1: '1X' is not a card"),
        (lambda: samedeal.deal(microsoft=1).move("t1-f1"), "That foundation"),
        (lambda: samedeal.deal().move("resign"), "'resign' is not a move"),
        (lambda: samedeal.verify("{"), "This is not JSON"),
    ],
)
def test_bad_input_is_refused_with_its_cause_even_across_processes(call, said):
    with pytest.raises(samedeal.Refusal) as refused:
        call()
    copy = pickle.loads(pickle.dumps(refused.value))
    assert copy.message.startswith(said)
    assert (copy.code, copy.reason, copy.params) == (
        refused.value.code,
        refused.value.reason,
        refused.value.params,
    )


@pytest.mark.usefixtures("compiled_solver")
def test_solving_from_the_middle_of_a_game_and_proving_a_loss():
    game = samedeal.deal(seed=SEED, draw=3).move(*LINE[:20])
    assert game.move(*samedeal.solve(game).moves).won
    assert samedeal.solve(samedeal.deal(microsoft=11982)) == (False, ())
    assert samedeal.grade(samedeal.deal(microsoft=11982)) is None


@pytest.mark.usefixtures("compiled_solver")
def test_playing_without_peeking():
    game = samedeal.deal(seed=SEEDS["klondike-1"]["seed"])
    assert samedeal.hint(game)[0] in game.legal
    assert samedeal.play_blind(game).won
    assert samedeal.grade(game) in range(1, 8)


async def test_a_record_is_verified_and_a_changed_one_is_not(ada):
    won = await ada.do(await ada.play(SEED, draw=3), " ".join(LINE))
    exported = await ada.ask("export", game=won["game"])
    assert samedeal.verify(exported) == (True, 52, 0)
    exported["record"]["result"]["elapsed_ms"] = 1
    with pytest.raises(samedeal.Refusal, match="elapsed_ms is 0, not 1"):
        samedeal.verify(exported)


def test_help_completion_and_the_page_show_the_same_names():
    page, described = (
        (ROOT / "docs/python.md").read_text(),
        pydoc.render_doc(samedeal, renderer=pydoc.plaintext),
    )
    assert [name for name in dir(samedeal) if name[0] != "_"] == samedeal.__all__
    assert [
        name for name in samedeal.__all__ if f"| `{name}" not in page or f" {name}(" not in described
    ] == []


def test_the_import_loads_neither_the_server_nor_numba():
    script = "import sys, samedeal; samedeal.Client; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "samedeal.client" in loaded
    assert loaded & {"numba", "numpy", "redis", "starlette", "samedeal.core", "samedeal.store"} == set()


def test_the_changelog_begins_with_the_version_that_is_printed():
    version = run_samedeal("--version").stdout.strip()
    assert (ROOT / "CHANGELOG.md").read_text().split("\n## ")[1].startswith(f"{version}\n")


@pytest.mark.usefixtures("compiled_solver")
def test_a_process_can_solve_after_it_was_forked_from_one_that_had():
    script = """
import os, samedeal
samedeal.solve(samedeal.deal("pyramid", seed=1))
if os.fork() == 0:
    print(samedeal.play_blind(samedeal.deal("pyramid", seed=1)).home > 0)
else:
    os.wait()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True\n"
