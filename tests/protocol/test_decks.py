"""A deal of TriPeaks or Pyramid as its cards in order."""

import io
import json

import pytest

import samedeal
from samedeal.app.deal_files import entries_in
from samedeal.rules.deal import shuffled
from samedeal_protocol.errors import Refusal

CARDS = list(shuffled("in order"))
LAYOUT = {"places": CARDS[:28], "stock": CARDS[28:]}
LINE, STOCK = " ".join(CARDS), " ".join(CARDS[28:])
ROWS = "\n".join(" ".join(CARDS[row * (row + 1) // 2 :][: row + 1]) for row in range(7))
WRITTEN = {
    "in one line": LINE,
    "in lower case": LINE.lower(),
    "without spaces": "".join(CARDS),
    "with spaces in cards": " ".join("".join(CARDS)),
    "with commas and tens": ", ".join(CARDS).replace("T", "10"),
    "as a list": json.dumps(CARDS),
    "one on each line": "\r\n".join(CARDS),
    "with signs": LINE.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "in full width": "\ufeff"
    + "".join(chr(ord(sign) + 0xFEE0) if sign != " " else "\u3000" for sign in LINE),
    "in rows under a title": f"Pyramid deal 7\n\n{ROWS}\n\n{STOCK}\n",
    "like a Klondike board": f"Talon: {STOCK}\n{ROWS}",
    "with hyphens": "-".join(CARDS),
    "with its deck first": f"Deck: {STOCK}\nPyramid: {LINE[: -len(STOCK)]}",
    "with a counted draw pile": f"Draw pile (24) : {STOCK}\n{ROWS}",
    "with two labels in a line": f"Pyramid: {LINE[: -len(STOCK)]} Stock: {STOCK}",
    "called a deck": f"Deck 3: {LINE}",
    "with its waste first": f"Waste: {STOCK[:2]}\n{ROWS}\n{STOCK[3:]}",
    "with its waste last": f"{ROWS}\nStock: {STOCK[3:]}\nWaste: {STOCK[:2]}",
}


@pytest.mark.parametrize("form", WRITTEN)
async def test_it_is_read_as_people_keep_it(ada, form):
    for game in ("tripeaks", "pyramid"):
        clean = await ada.ask("play", rules={"game": game}, deal={"layout": LAYOUT})
        pasted = await ada.ask("play", rules={"game": game.upper()}, deal={"layout": WRITTEN[form]})
        assert pasted["piles"] == clean["piles"]
        assert json.loads(json.dumps(samedeal.deal(game, text=WRITTEN[form]).piles)) == clean["piles"]
    entries = entries_in(io.StringIO(f"{WRITTEN[form]}\n{WRITTEN[form]}"), game="pyramid")
    assert [json.loads(entry.json) for entry in entries] == [{"game": "pyramid", "layout": LAYOUT}] * 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{ROWS}\n{STOCK[:-2]}1X", "line 8: '1X' is not a card"),
        (f"{ROWS}\n{STOCK[:-2]}", f"line 8: the deck ends without {CARDS[-1]}"),
        (f"{ROWS}\n{STOCK} {CARDS[1]}", f"line 8: {CARDS[1]} is also on line 2"),
        (f"{ROWS} {STOCK[:2]}\nStock: {STOCK[3:]}", "places needs this many cards: 28"),
        (f"Reserve: {STOCK}\n{ROWS}", "line 1: a board has no part called 'Reserve'"),
    ],
)
def test_a_fault_names_its_line_and_its_card(text, said):
    with pytest.raises(Refusal, match=said):
        samedeal.deal("tripeaks", text=text)


def test_a_faulty_deck_in_a_file_spoils_no_other():
    entries = list(entries_in(io.StringIO(f"{LINE}\n{LINE[:-3]}\n{LINE}\n"), game="tripeaks"))
    assert [entry.fault for entry in entries] == ["", f"line 2: the deck ends without {CARDS[-1]}", ""]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_nor_does_a_short_one_in_rows(between):
    decks = [f"{ROWS}\n{STOCK[:-6]}", *[f"{ROWS}\n{STOCK}"] * 3]
    first, *others = entries_in(io.StringIO(between.join(decks)), game="pyramid")
    assert first.fault.startswith("line 8: the deck ends without")
    assert [json.loads(entry.json)["layout"] for entry in others] == [LAYOUT] * 3


@pytest.mark.parametrize("form", ["in one line", "one on each line", "in rows under a title"])
def test_without_its_game_it_asks_for_one(form):
    with pytest.raises(Refusal, match="name its game"):
        samedeal.deal(text=WRITTEN[form])
