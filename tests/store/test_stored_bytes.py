"""The stored format, as literal bytes. If one of these fails, released data would no longer open."""

import datetime
import json
from hashlib import sha256

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from samedeal.core.games import records
from samedeal.core.players.careers import CAREERS, CareerStore
from samedeal.features.events.event import Event, SpareDeal
from samedeal.features.events.store import EVENTS, EventStore
from samedeal.features.races import past
from samedeal.games import GAMES
from samedeal.model import log
from samedeal.model.career import Career, Duel, Played, Rivalry, Tally
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.header import Deal, Header
from samedeal.model.history import Attempt
from samedeal.model.race import Progress, Race
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result
from samedeal.store.tables import METADATA

DAILY = Daily("calculation", datetime.date(2027, 1, 2))
DEAL = Deal("seed", ("AC", "2C"), chosen=True, daily=DAILY, winnable=True, difficulty=3)
RESULT, CHANGE, RATING = Result(13, 4000), Change(1.5, 0.5, 1), Rating(26.0, 7.0, 2)
PROGRESS = Progress("lost", 12, 40, RESULT)
HEADER = Header("g1", "p1", DAILY.rules, DEAL, 1000, "daily", "R1", 9000, "easy", True, "g0")
RACE = Race(
    *("R1", CHALLENGES["klondike-3"], Deal("seed"), 600, True, 1000, "klondike-3", "finished", "p1"),
    *({"p1": "g1"}, {"b1": "hard"}, ("p2",), 2000, 3000, {"p1": PROGRESS}, 2, {"p1": 1}, "R0", "R2"),
    *("klondike-1", {"p1": RATING}, {"p1": CHANGE}, ("p3",), {"p1": {"p3": CHANGE}}),
)
CAREER = Career(
    *({"race": {"calculation": Tally(3, 2, 4000)}}, 4, -52),
    (Played(1000, "g1", "race", "klondike", "klondike-1", RESULT),),
    (Duel(2000, "g0", "p2", "win", True),),
    *({"p2": Rivalry(1, 2, 3, 4, 5000)}, {"klondike-1": RATING}, {"klondike-1": (1500, 1540)}),
)


@pytest.mark.parametrize(
    ("event", "wait_ms", "stored"),
    [
        ("undo", 0, b"\x00\x00"),
        ("finish", 1, b"\x01\x01"),
        ("pause", 1, b"\x99\x11\x01"),
        ("resign", 127, b"\x02\x7f"),
        ("timeout", 128, b"\x03\x80\x01"),
        ("s-w", 900, b"\x05\x84\x07"),
        ("w-s", 0, b"\x11\x00"),
        ("w-t3", 0, b"\x19\x00"),
        ("t7-f4", 0, b"\xa5\x01\x00"),
        ("t3-t5x2", 0, b"\x9f\x02\x00"),
        ("t7-t6x13", 86400000, b"\x97\x11\x80\xb8\x99)"),
    ],
)
def test_an_event_of_a_log(event, wait_ms, stored):
    assert log.entry(event, wait_ms) == stored
    assert list(log.entries(stored)) == [(event, wait_ms)]


def test_every_released_event_code():
    def varint(code):
        return bytes([code] if code < 128 else [code & 127 | 128, code >> 7])

    events = [event for event, _ in log.entries(b"".join(varint(code) + b"\0" for code in range(2201)))]
    assert sha256(" ".join(events).encode()).hexdigest()[:32] == "2c39aad9365ded5add004b70be17d7f0"


def test_the_codes_that_freecell_added():
    assert (
        sha256(" ".join(log._LISTED[:3957]).encode()).hexdigest()[:32] == "1deae13b0297b02496ee07bc156d18e4"
    )


def test_every_move_of_every_game_has_a_code():
    for game in GAMES.values():
        moves = list(game.notation)
        assert [event for event, _ in log.entries(b"".join(log.entry(move, 0) for move in moves))] == moves


def test_a_move_of_a_later_game_has_a_code_that_follows_from_how_it_is_written():
    stored = {
        "t1-w": "53",
        "p19-w": "f98303",
        "p22+p27": "9fbb0c",
        "s+w": "f99e09",
        "s-t": "fb1e",
        "t10-t9x13": "b1dcd901",
        "p63-p63x2": "f79e1b",
    }
    assert {move: log.entry(move, 0)[:-1].hex() for move in stored} == stored
    assert [move for move, _ in log.entries(bytes.fromhex("00".join([*stored.values(), ""])))] == list(stored)


def test_a_header():
    stored = (
        b'{"id":"g1","owner":"p1","kind":"daily","rules":{"game":"calculation","undo":"safe","must_play":true},'
        b'"deal":{"seed":"seed","deck":"AC 2C","chosen":true,"daily":["calculation","2027-01-02"],'
        b'"winnable":true,"difficulty":3},"dealt_at":1000,"race":"R1","deadline":9000,'
        b'"bot":"easy","hinted":true,"ghost":"g0"}'
    )
    assert (json.loads(records.write_header(HEADER)), records.read_header(stored)) == (
        json.loads(stored),
        HEADER,
    )


def test_a_race():
    stored = (
        b'{"code":"R1","rules":{"game":"klondike","undo":"safe","draw":3,"passes":null,'
        b'"scoring":"standard","timed":false},"deal":{"seed":"seed"},"time_limit_s":600,"open_table":true,'
        b'"created_at":1000,"challenge":"klondike-3","status":"finished","host":"p1","seats":{"p1":"g1"},'
        b'"bots":{"b1":"hard"},"kicked":["p2"],"starts_at":2000,"ends_at":3000,"standings":{"p1":["lost",'
        b'12,40,[13,4000,52],0,null,0,false]},"round":2,"wins":{"p1":1},"previous":"R0","rematch":"R2",'
        b'"ladder":"klondike-1","ratings":{"p1":[26.0,7.0,2]},"changes":{"p1":[1.5,0.5,1]},"left":["p3"],'
        b'"too_fast":{"p1":{"p3":[1.5,0.5,1]}}}'
    )
    assert (past.write_race(RACE), past.RACE.validate_json(stored)) == (stored, RACE)
    assert past.RACE.validate_json(stored.replace(b",52]", b"]")) == RACE  # as format 3 wrote it


def test_the_gaps_in_a_log():
    assert (log.entry(log.REFUND, 100), log.entry(log.OFFLINE, 100)) == (b"\xf6\x1ed", b"\xf7\x1ed")
    assert log.entry(log.OUTAGE, 600_000) == b"\xf5\x1e\xc0\xcf$"


async def test_a_career(world, ada):
    core, careers = world.nodes[0].core, world.nodes[0].services[CareerStore]
    career = CAREER.after_attempt(DAILY, Attempt("g2", RESULT, "too_fast"))
    await careers.amend_each([(ada.id, lambda _: career)])
    assert await core.database.value(select(CAREERS.c.totals)) == (
        '{"tallies":{"race":{"calculation":[3,2,4000,null,0,0]}},"vegas_games":4,"bankroll":-52,"recent":[[1000,'
        '"g1","race","klondike","klondike-1",[13,4000,52],[],0]],"duels":[[2000,"g0","p2","win",true]],'
        '"rivals":{"p2":[1,2,3,4,5000]},"dailies":[{"calculation":[1,0,null,null,0,0]},[0,"0"],[739983,"1"]]}'
    )
    assert await careers.get(ada.id) == career


async def test_an_event(world, ada):
    plan = {
        "name": "Cup",
        "rounds": 2,
        "time_limit_s": 300,
        "break_s": 60,
        "options": {"game": "calculation"},
    }
    event = Event(code="E1", secret="s", owner=ada.id, **plan, round=1, spare_deals=(SpareDeal("seed", 3),))
    store, database = world.nodes[0].services[EventStore], world.nodes[0].core.database
    await store.write(event, 0)
    released = (
        '{"secret":"s","name":"Cup","options":{"game":"calculation"},"rounds":2,'
        '"time_limit_s":300,"break_s":60,"starts_at":null,"repeat":null,"time_zone":"UTC",'
        '"first_starts_at":null,"removed":[],"edition":1,"past":[],"spare_deals":[["seed",3]],'
        '"has_begun":false,"round":1,"open_round":null,"next_round_at":null,"paused":false,"ended_at":null,'
        '"cancelled":false,"waits_until":null,"after_outage":null,"replayed":[],"usual":null}'
    )
    with_parties = released.replace('"starts_at"', '"party":false,"starts_at"').replace("3]]", "3,null]]")
    assert await database.value(select(EVENTS.c.record)) == with_parties
    await database.execute(EVENTS.update().values(record=released))
    assert (await store.get("E1")).event == event
    assert event.game_of("p2", 1) == "e1ws8vzjy9hu"


async def test_the_revisions_build_the_tables_that_the_code_declares(world):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), METADATA)

    database = world.nodes[0].core.database
    async with database.transaction():
        assert [one for one in await database.run_sync(differences) if "comment" not in str(one)[:40]] == []
