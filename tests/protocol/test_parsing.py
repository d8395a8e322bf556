import json

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_protocol.notation import read_card, read_move, read_name, read_seed
from samedeal_protocol.parsing import id_in, parse_request
from tests.support.deals import calculation_layout, easy_klondike

KLONDIKE = {"game": "klondike"}


def play(**fields):
    return {"type": "play", "rules": KLONDIKE} | fields


@pytest.mark.parametrize(
    ("read", "typed", "written"),
    [
        (read_card, " 10d ", "TD"),
        (read_card, "qs", "QS"),
        (read_move, " T3-T5X2 ", "t3-t5x2"),
        (read_move, "w - F1 x1", "w-f1"),
        (read_seed, 42, "42"),
        (read_seed, " Family Night\r\n", "family night"),
        (read_seed, "ß" * 64, "ß" * 64),
        (read_name, " Jose\u0301 ", "José"),
        (read_name, "👨‍👩‍👧‍👦", "👨‍👩‍👧‍👦"),
        (read_name, "=1+1", "=1+1"),
        (read_name, "שרה", "שרה"),
    ],
)
def test_what_people_type_is_read(read, typed, written):
    assert read(typed) == written


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 25, "a\nb", "a\x00", "a\u202eb", "a\u2066b", "\u200b", "\u3164"]
)
def test_bad_names_are_refused(name):
    with pytest.raises(ValueError, match="a name"):
        read_name(name)


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("{", "not JSON"),
        ("[" * 4000, "not JSON"),
        ('{"type": "rename", "name": "\\ud800"}', "not JSON"),
        ("[]", "JSON object"),
        ({}, "type: this field is required"),
        ({"type": "dance"}, "type: 'dance'"),
        ({"type": "ping", "id": 1.5}, "id:"),
        ({"type": "move", "game": "g", "move": "s-w"}, "seq: this field is required"),
        ({"type": "move", "game": "g", "seq": True, "move": "s-w"}, "seq:"),
        ({"type": "move", "game": "g", "seq": -1, "move": "s-w"}, "seq:"),
        ({"type": "move", "game": "g", "seq": 0, "move": "t11-f1"}, "move:"),
        (play(rules={"game": "yukon"}), "rules.game:"),
        (play(rules=KLONDIKE | {"draw": 2}), "rules.draw:"),
        (play(rules=KLONDIKE | {"draw": True}), "rules.draw:"),
        (play(rules=KLONDIKE | {"drw": 3}), "rules.drw:"),
        (play(deal={"seed": "x" * 65}), "deal.seed:"),
        (play(deal={"seed": True}), "deal.seed:"),
        (play(deal={"seed": "a", "game": "b"}), "only one of"),
        (play(deal={"layout": calculation_layout() | {"stock": ["1X"]}}), "deal.layout.stock.0:"),
        ({"type": "race_create", "rules": KLONDIKE, "time_limit_s": 9}, "time_limit_s:"),
        ({"type": "race_create"}, "rules or challenge"),
        ({"type": "watch"}, "one of game"),
        ({"type": "leaderboard", "challenge": "calculation", "date": "2027-02-30"}, "date:"),
        ({"type": "leaderboard", "challenge": "calculation", "limit": 101}, "limit:"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_names_its_fault(message, named):
    with pytest.raises(Refusal) as refusal:
        parse_request(message if isinstance(message, str) else json.dumps(message))
    assert refusal.value.code == "bad_message"
    assert named in refusal.value.message


def test_options_and_layouts_are_read_in_any_case():
    layout = easy_klondike()
    layout["stock"] = [card.replace("T", "10").lower() for card in layout["stock"]]
    message = play(rules={"game": "Klondike", "scoring": " VEGAS"}, deal={"layout": layout})
    request = parse_request("\ufeff" + json.dumps(message))
    assert (request.rules.scoring, request.deal.layout["stock"]) == ("vegas", easy_klondike()["stock"])


@pytest.mark.parametrize(
    ("frame", "found"), [('{"id": 0}', 0), ('{"id": "a"}', "a"), ('{"id": []}', None), ("1", None)]
)
def test_the_id_of_a_bad_message_is_found(frame, found):
    assert id_in(frame) == found
