import json

import pytest

from samedeal.app.verifying import verify_file
from tests.support.deals import calculation_layout, easy_klondike
from tests.support.process import run_samedeal


@pytest.fixture
def verify(tmp_path):
    def verify(record, encoding="utf-8"):
        (tmp_path / "game").write_bytes(json.dumps(record, indent=1).replace("\n", "\r\n").encode(encoding))
        return verify_file(tmp_path / "game")

    return verify


@pytest.fixture
async def daily_record(world, ada, bob):
    line = await world.rig("klondike-1")
    game = await ada.ask("daily", challenge="klondike-1")
    assert await ada.refused("export", game=game["game"]) == "game_not_ended"
    await world.advance(seconds=90)
    await ada.do(game, line)
    assert await ada.refused("export", game=game["game"]) == "seed_is_secret"
    await world.advance(days=1)
    return (await bob.ask("export", game=game["game"]))["record"]


async def test_a_closed_daily_verifies_against_its_published_hash(daily_record, bob, verify):
    board = await bob.ask("leaderboard", challenge="klondike-1", date="2027-01-01")
    assert daily_record["result"] == {"status": "won", "home": 52, "elapsed_ms": 90_000}
    is_right, said = verify(daily_record)
    assert (is_right, board["seed_sha256"] in said) == (True, True)

    for event in daily_record["events"]:
        event["move"] = event["move"].upper()
    for encoding in ("utf-8-sig", "utf-16"):
        assert verify({"type": "export", "record": daily_record}, encoding)[0]


async def test_each_kind_of_tampering_is_named(daily_record, verify, tmp_path):
    events = daily_record["events"]

    def with_third(**change):
        return {"events": [*events[:2], events[2] | change, *events[3:]]}

    for change, words in [
        (with_third(move="f1-f2"), "event 3 (f1-f2 at 90000 ms) is wrong"),
        (with_third(move="shuffle"), "event 3.move: 'shuffle' is not a move"),
        (with_third(at_ms=5), "before that of the event before"),
        (with_third(at_ms=10**9), "after the daily had closed"),
        ({"events": [*events, events[-1]]}, f"event {len(events) + 1} "),
        ({"events": events[:-1]}, "stop before the game has ended"),
        ({"result": daily_record["result"] | {"elapsed_ms": 1}}, "elapsed_ms is 90000, not 1"),
        ({"seed": "another"}, "does not match seed_sha256"),
        ({"seed_sha256": None}, "a daily's record has"),
        ({"rules": daily_record["rules"] | {"undo": "free"}}, "not those of klondike-1"),
        ({"format": 2}, "format: must be 1"),
    ]:
        is_right, said = verify(daily_record | change)
        assert (is_right, words in said) == (False, True), said
    ended = run_samedeal("verify", tmp_path / "game")
    assert (ended.returncode, ended.stderr) == (1, "Not a game record: format: must be 1\n")


@pytest.mark.parametrize(
    ("game", "layout"), [("klondike", easy_klondike()), ("calculation", calculation_layout())]
)
async def test_a_practice_record_starts_its_clock_at_the_first_move(world, ada, verify, game, layout):
    played = await ada.ask("play", rules={"game": game}, deal={"layout": layout})
    await world.advance(seconds=50)
    played = await ada.do(played, "s-w")
    await world.advance(seconds=2)
    await ada.do(played, "undo resign")
    record = (await ada.ask("export", game=played["game"]))["record"]
    assert (record["layout"], [event["at_ms"] for event in record["events"]]) == (layout, [0, 2000, 2000])
    assert verify(record)[0]


async def test_a_race_is_exported_once_it_is_over_with_its_timeout(world, ada, bob, verify):
    _, adas, bobs = await world.race(ada, bob, time_limit_s=10)
    await ada.do(adas, "resign")
    assert await ada.refused("export", game=adas["game"]) == "seed_is_secret"
    await world.advance(seconds=30)
    record = (await ada.ask("export", game=bobs["game"]))["record"]
    assert (record["events"], verify(record)[0]) == ([{"at_ms": 10_000, "move": "timeout"}], True)
