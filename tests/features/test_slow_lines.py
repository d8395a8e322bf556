"""What a slow line is given back, and what the page is told so that it need not wait."""

import pytest

from samedeal.model.lag import Delay, Line
from samedeal.model.pace import is_too_fast
from samedeal.model.proof import fault_in, record_of
from samedeal.model.summary import replay
from samedeal_protocol.record import Record
from tests.support.client import Client, eventually
from tests.support.deals import SEEDS, easy_klondike, new_game
from tests.support.proxy import Proxy
from tests.support.world import FakeClock

PING = b"\x89\x0c"  # how the server's pings begin


def drawn(times, round_trip_ms, every_ms=2000, **options):
    game = new_game(seed="family night", game="klondike", **options)
    for number in range(times):
        now = number * every_ms
        game = game.after_delay(Delay(round_trip_ms), now).after(
            game.header.rules.legal(game.position)[-1], now
        )
    return game


@pytest.mark.parametrize(
    ("round_trip_ms", "every_ms", "refunded_ms"), [(250, 2000, 2500), (900, 2000, 3000), (250, 400, 1000)]
)
def test_a_refund_is_the_round_trip_up_to_300_ms_and_a_quarter_of_the_game(
    round_trip_ms, every_ms, refunded_ms
):
    game = drawn(11, round_trip_ms, every_ms)
    assert (game.refunded_ms, game.elapsed_ms(game.last_at)) == (refunded_ms, 10 * every_ms - refunded_ms)
    assert replay(game.header, game.log) == game


def test_a_card_that_was_seen_before_earns_no_refund():
    assert drawn(40, 100).refunded_ms == 24 * 100


def test_the_pace_is_judged_after_refunds():
    def placed(round_trip_ms):
        game = new_game(seed=SEEDS["calculation"]["seed"], game="calculation")
        for number, move in enumerate(SEEDS["calculation"]["line"].split()):
            game = game.after_delay(Delay(round_trip_ms), 210 * number).after(move, 210 * number)
        return game

    assert not is_too_fast(placed(0), 250)
    assert is_too_fast(placed(200), 250)


def test_only_a_move_that_waited_for_its_answer_counts_and_by_the_lowest_recent_round_trip():
    clock = FakeClock()
    line = Line(clock.now)
    for ms in (10, 400, 250, 300, 500, 300, 300):
        line.note_round_trip(ms)
    line.note_answer("g", 3)
    clock.ms += 200
    assert line.waited_ms("g", 3) == 0
    clock.ms += 100
    assert line.waited_ms("g", 3) == 250
    assert line.waited_ms("g", 4) == line.waited_ms("other", 3) == 0


@pytest.mark.parametrize(
    ("event", "more_ms", "fault"),
    [(5, 0, None), (5, 51, "event 6"), (30, 1, "event 31"), (1, 1, "refunded_ms is")],
)
def test_verify_checks_the_bounds_of_each_refund(event, more_ms, fault):
    game = drawn(40, 250)
    record = record_of(game.after("resign", game.last_at))
    record["events"][event]["refunded_ms"] = record["events"][event].get("refunded_ms", 0) + more_ms
    found = fault_in(Record.model_validate(record))
    assert found is None if fault is None else fault in found


async def test_a_racer_on_a_slow_line_is_refunded_and_the_race_shows_it(world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        proxy.on_reply = lambda data: setattr(world.clock, "ms", world.clock.ms + 100 * data.count(PING))
        world.clients.append(await Client.open(f"ws://127.0.0.1:{proxy.port}/ws"))
        bob = await world.clients[-1].hello(name="Bob")
        code, _, game = await world.race(ada, bob)
        dealt_at = world.clock.ms - game["elapsed_ms"]
        for move in SEEDS["klondike-1"]["line"].split():
            world.clock.ms += 2000
            if (game := await bob.do(game, move))["home"] >= 2 and game["refunded_ms"]:
                break
        game = await bob.do(game, "resign")
    assert game["result"].get("refunded_ms", 0) <= game["refunded_ms"] <= 300 * game["moves"]
    assert game["refunded_ms"] >= 100
    assert game["elapsed_ms"] + game["refunded_ms"] == pytest.approx(world.clock.ms - dealt_at, abs=200)
    assert (await ada.ask("watch", race=code))["players"][1]["result"] == game["result"]


async def test_moves_may_be_sent_ahead_and_those_behind_a_refused_one_are_stale(ada):
    game = await ada.play()
    for seq, move in enumerate(["s-w", "s-w", "t1-t2", "s-w"]):
        await ada.socket.send(
            f'{{"type":"move","id":"a{seq}","game":"{game["game"]}","seq":{seq},"move":"{move}"}}'
        )
    await eventually(lambda: any(message.get("re") == "a3" for message in ada.received))
    answers = [
        message.get("code", message.get("seq")) for message in ada.received if "a" in str(message.get("re"))
    ]
    assert answers == [1, 2, "illegal_move", "stale"]


async def test_the_stock_shows_only_cards_that_were_seen_and_piles_stays_as_it_was(ada):
    game = await ada.do(await ada.play(), "s-w s-w")
    assert "seen_stock" not in game
    game = await ada.do(game, "undo")
    assert game["seen_stock"] == ["??"] * 22 + ["TH"]
    waste = (game := await ada.do(game, "s-w " * 23))["piles"]["w"]
    game = await ada.do(game, "w-s")
    assert (game["seen_stock"], game["piles"]["s"]) == (waste[::-1], ["??"] * 24)


async def test_a_run_of_safe_cards_stops_at_the_first_new_card(ada):
    game = await ada.ask("play", rules={"game": "klondike"}, deal={"layout": easy_klondike()})
    assert game["safe_run"] == ["t1-f1", "t2-f2"]
    assert "safe_run" not in await ada.do(game, "t1-f1 undo")


async def test_time_offline_is_left_off_in_practice_alone_and_never_more_than_has_passed(world, ada):
    practice, daily = await ada.do(await ada.play(), "s-w"), await ada.ask("daily", challenge="klondike-1")
    await world.advance(seconds=60)
    paused = await ada.ask("pause", game=practice["game"], seq=1, offline_ms=45_000)
    assert paused["elapsed_ms"] == 15_000
    practice = await ada.do(paused, "s-w")
    assert (await ada.ask("undo", game=practice["game"], seq=3, offline_ms=10**9))["elapsed_ms"] == 15_000
    assert (await ada.ask("move", game=daily["game"], seq=0, move="s-w", offline_ms=45_000))[
        "elapsed_ms"
    ] == 60_000
