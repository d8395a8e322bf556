"""Results over HTTP: CSV, JSON, a calendar entry, and link previews."""

import csv
import io
import json

import icalendar
import pytest

from samedeal.core.sheets import Sheet, _csv
from tests.features.test_events import ms, play_round
from tests.support.process import get


def table(body):
    assert body.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(body.decode("utf-8-sig"), newline="")))


@pytest.fixture
def url(world):
    return world.nodes[0].url


async def test_an_event_s_csv_keeps_names_as_text(world, url, ada):
    names = ['=HYPERLINK("x")', "José, “Pepe”", "007", "-1+2"]
    players = [await world.player(name) for name in names]
    code = await world.event(ada, *players, name='Café "cup"')
    await play_round(world, ada, code, dict(zip(players, (3, 2, 1, 0), strict=True)))
    status, headers, body = await get(f"{url}/event/{code.lower()}/results.csv")
    assert (status, headers.get_content_type()) == (200, "text/csv")
    assert headers.get_filename().endswith(".csv")
    header, *rows = table(body)
    assert header == [
        "rank",
        "name",
        "points",
        *(f"round 1 {x}" for x in ("place", "points", "cards", "seconds")),
    ]
    assert rows[1] == ["2", "José, “Pepe”", "79", "2", "79", "2", "10.0"]
    assert [row[1] for row in rows] == ["'" + names[0], names[1], "'007", "'-1+2"]
    assert rows[3][2:] == ["0", "", "0", "", ""]


def test_what_a_spreadsheet_would_turn_into_a_date_stays_text():
    rows = table(_csv(Sheet("names", [["May 4", "5-Jan", "3 PM", "May", "Marta 7 Lee", "Ada 2"]])).body)
    assert rows == [["'May 4", "'5-Jan", "'3 PM", "May", "Marta 7 Lee", "Ada 2"]]


async def test_the_json_links_are_a_stranger_s_view_and_make_no_player(world, redis_server, url, ada, eve):
    code = await world.event(ada, ada)
    await world.daily(ada, 2)
    keys = set(redis_server.client.keys("*player*"))
    board = await eve.ask("leaderboard", challenge="klondike-3")
    for path, answer in (
        (f"/api/event/{code}", await eve.ask("event", event=code)),
        ("/api/board/klondike-3", board),
        ("/api/board/klondike-3/2027-01-01", board),
    ):
        status, headers, body = await get(url + path)
        assert (status, json.loads(body) | {"re": answer["re"]}) == (200, answer)
        assert (headers["Access-Control-Allow-Origin"], headers["Set-Cookie"]) == ("*", None)
        assert "public" in headers["Cache-Control"]
        assert (await get(url + path, If_None_Match=headers["ETag"]))[0] == 304
    assert set(redis_server.client.keys("*player*")) == keys


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/event/NOSUCH", 404),
        ("/event/NOSUCH/results.csv", 404),
        ("/api/board/klondike-3/2027-13-45", 400),
        ("/api/board/klondike-3?limit=many", 400),
        ("/api/board/yukon", 404),
    ],
)
async def test_a_bad_link_says_why(url, path, status):
    answer = await get(url + path)
    assert answer[0] == status
    assert not path.startswith("/api") or json.loads(answer[2])["message"]


async def test_downloads_are_limited_by_address(world):
    link = (await world.add_node(downloads_per_minute=3)).url + "/api/board/calculation"
    answers = [await get(link) for _ in range(4)]
    assert [status for status, *_ in answers] == [200, 200, 200, 429]
    assert int(answers[-1][1]["Retry-After"]) > 0


async def test_a_calendar_entry_repeats_in_the_event_s_zone(world, url, ada):
    start, name = ms("2027-01-08T16:00+01:00"), "Cup; für alle, \\o/"
    code = await world.event(ada, name=name, starts_at=start, repeat="weekly", time_zone="Europe/Berlin")
    _, headers, body = await get(f"{url}/event/{code}/calendar.ics")
    calendar = icalendar.Calendar.from_ical(body)
    (entry,) = calendar.events
    assert (headers.get_content_type(), entry["summary"]) == ("text/calendar", name)
    assert (entry.start.timestamp() * 1000, str(entry.start.tzinfo)) == (start, "Europe/Berlin")
    assert (entry["rrule"]["freq"], entry["url"], len(calendar.timezones)) == (
        ["WEEKLY"],
        f"{url}/event/{code}",
        1,
    )
    assert (await get(f"{url}/event/{await world.event(ada)}/calendar.ics"))[0] == 404


async def test_previews_name_the_event_or_club_as_text(world, url, ada):
    code = await world.event(ada, name='<b>"Cup" $title')
    club = (await ada.ask("club_create", name="Tom & Co"))["club"]
    for path, title in (
        (f"/event/{code}", "&lt;b&gt;&quot;Cup&quot; $title"),
        (f"/club/{club}", "Tom &amp; Co"),
    ):
        assert f'<meta property="og:title" content="{title}' in (await get(url + path))[2].decode()
    _, headers, drawing = await get(f"{url}/event/{code}/qr.svg")
    assert headers.get_content_type() == "image/svg+xml"
    assert b'd="M4 4.5h7' in drawing, "a scanner needs a margin of four modules"
    assert (await get(f"{url}/event/NOSUCH"))[1].get_content_type() == "text/html"


async def test_a_read_only_link_shows_a_club_and_its_week_but_lets_nobody_in(world, url, ada, bob, eve):
    club = (await ada.ask("club_create", name="Office"))["club"]
    await bob.ask("club_join", club=club)
    await world.daily(ada, 1)
    await world.daily(bob, 2)
    reader = (await bob.ask("club_share", club=club))["read_only_link"]
    await world.advance(days=7)

    assert (await eve.ask("club", club=reader))["read_only"]
    assert await eve.board("klondike-3", club=reader, date="2027-01-01") == [(1, "Bob", 2), (2, "Ada", 1)]
    assert (await eve.ask("events", club=reader))["events"] == []
    assert await eve.refused("club_join", club=reader) == "read_only_link"
    assert await eve.refused("club_share", club=reader) == "members_only"
    assert club not in str(eve.received)
    rows = table((await get(f"{url}/club/{reader}/season/week/2027-01-01/table.csv"))[2])
    assert rows == [["rank", "name", "points"], ["1", "Bob", "3"], ["2", "Ada", "2"]]
    await ada.ask("club_relink", club=club)
    assert await eve.refused("club", club=reader) == "no_such_club"
