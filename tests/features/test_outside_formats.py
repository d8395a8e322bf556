"""What other programs get: calendars, spreadsheets and chat services."""

import csv
import datetime
import io

import icalendar
import openpyxl
import pytest

from samedeal.core.sheets import told_apart
from samedeal.features.chat.webhooks import checked_address, service_of
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal
from tests.features.test_chat import due_reminder, state
from tests.features.test_events import play_round
from tests.support.process import get

NAMES = ("a;=1+1;", "#N/A", "WAHR", "1 Mai", "007")


def ms(moment):
    return int(datetime.datetime.fromisoformat(moment).timestamp() * 1000)


async def calendar_of(world, event):
    return icalendar.Calendar.from_ical((await get(f"{world.nodes[0].url}/event/{event}/calendar.ics"))[2])


async def test_a_calendar_has_yearly_rules_and_learns_of_a_cancellation(world, ada):
    plan = {"starts_at": ms("2027-01-08T19:00+01:00"), "repeat": "weekly", "time_zone": "Europe/Berlin"}
    event = await world.event(ada, **plan)
    calendar = await calendar_of(world, event)
    changes = calendar.walk("DAYLIGHT") + calendar.walk("STANDARD")[1:]  # The first only gives the offset.
    rules = [(one["RRULE"]["BYMONTH"], one["RRULE"]["BYDAY"], "RDATE" in one) for one in changes]
    assert rules == [([3], ["-1SU"], False), ([10], ["-1SU"], False)]
    await world.advance(minutes=1)
    await ada.ask("event_cancel", event=event)
    (before,), (after,) = calendar.walk("VEVENT"), (await calendar_of(world, event)).walk("VEVENT")
    assert (after["UID"], after["STATUS"]) == (before["UID"], "CANCELLED")
    assert after["SEQUENCE"] > before["SEQUENCE"]


async def test_a_weekly_start_that_the_clocks_skip_keeps_its_time_in_other_weeks(world, ada):
    first = ms("2027-03-28T03:30+02:00")
    plan = {"repeat": "weekly", "time_zone": "Europe/Berlin", "wall_time": "02:30"}
    event = await world.event(ada, starts_at=first, **plan)
    skipped = await ada.ask("event_skip", event=event, starts_at=first)
    assert skipped["starts_at"] == ms("2027-04-04T02:30+02:00")


async def test_names_stay_text_and_points_are_numbers(world, ada):
    players = [await world.player(name) for name in NAMES]
    event = await world.event(ada, *players, rounds=1)
    await play_round(world, ada, event, {player: 9 - place for place, player in enumerate(players)})
    link = f"{world.nodes[0].url}/event/{event}/results"

    _, *rows = openpyxl.load_workbook(io.BytesIO((await get(f"{link}.xlsx"))[2])).active.rows
    assert [row[1].value for row in rows] == list(NAMES)
    assert {tuple(cell.data_type for cell in row[:3]) for row in rows} == {("n", "s", "n")}
    _, *rows = csv.reader(io.StringIO((await get(f"{link}.csv"))[2].decode("utf-8-sig")))
    assert [row[1] for row in rows] == ["a;'=1+1;", "'#N/A", "'WAHR", "'1 Mai", "'007"]


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"])
def test_all_of_discords_hosts_take_a_webhook_but_no_channels_link(host):
    hosts = Settings().webhook_hosts
    assert service_of(checked_address(f"https://{host}/api/webhooks/1/secret", hosts)) == "discord"
    for url, reason in ((f"{host}/channels/1/2", "not_a_webhook"), ("xn--/a", "webhook_not_https")):
        with pytest.raises(Refusal) as refusal:
            checked_address(f"https://{url}", hosts)
        assert refusal.value.reason == reason


@pytest.fixture
async def club(chat, ada):
    code = (await ada.ask("club_create", name="Office"))["club"]
    await ada.ask("webhook_set", club=code, url=chat.discord)
    return code


@pytest.mark.parametrize(
    ("answer", "cause"),
    [((200, {}, b"<!DOCTYPE html>"), "web page"), ((400, {}, b'{"code": 220001}'), "forum")],
)
async def test_a_post_that_was_not_shown_has_its_cause(world, chat, club, ada, answer, cause):
    chat.failures.append(answer)
    await due_reminder(world, ada, club)
    assert cause in (await state(ada))["problem"]


async def test_a_deleted_webhook_is_not_called_again(world, chat, club, ada):
    chat.failures.append((404,))
    for _ in range(2):
        await due_reminder(world, ada, club)
    assert (chat.calls, "has been deleted" in (await state(ada))["problem"]) == (1, True)


async def test_discords_pause_is_read_from_the_body(world, chat, club, ada):
    chat.failures.append((429, {"Retry-After": "2500"}, b'{"retry_after": 2.5}'))
    await due_reminder(world, ada, club)
    await world.advance(seconds=3)
    assert len(chat.posts) == 1


@pytest.mark.parametrize(
    ("request_type", "delay_ms", "news"),
    [
        ("event_cancel", 0, "is cancelled"),
        ("event_start", 0, "begun early"),
        ("event_edit", 120_000, "moved"),
    ],
)
async def test_after_its_reminder_the_chat_hears_of_a_change(
    world, chat, club, ada, request_type, delay_ms, news
):
    start = world.clock.ms + 600_000
    event = await world.event(ada, ada, club=club, starts_at=start)
    await world.advance(seconds=2)
    await ada.ask(request_type, event=event, **({"starts_at": start + delay_ms} if delay_ms else {}))
    for _ in range(3):
        await world.advance(seconds=2)
    _, told = chat.texts
    assert news in told


@pytest.mark.parametrize(
    "twin",
    [
        "Robin\u200b",
        "R\u043ebin",
        "Ro\u00adbin",
        "ＲＯＢＩＮ",
        "Robin\ufe0f",
        "Robin\u3164",
        "R0bin",
    ],
)
def test_names_that_look_alike_are_told_apart(twin):
    names = told_apart({"aaa": "Robin", "bbb": twin, "ccc": "Robyn"})
    assert names == {"aaa": "Robin #aaa", "bbb": f"{twin} #bbb", "ccc": "Robyn"}


def test_a_capital_i_passes_for_a_small_l_but_a_small_i_does_not():
    names = told_apart({"aaa": "Alice", "bbb": "AIice", "ccc": "Neil", "ddd": "Nell"})
    assert list(names.values()) == ["Alice #aaa", "AIice #bbb", "Neil", "Nell"]


@pytest.mark.parametrize(
    ("name", "twin"),
    [("Alice", "A\ufe0fIice"), ("Alice", "\u0410Iice"), ("Héloïse", "HéIoïse"), ("Paolo", "Pa0Io")],
)
def test_a_capital_i_is_noticed_after_any_letter(name, twin):
    assert told_apart({"aaa": name, "bbb": twin})["bbb"] == f"{twin} #bbb"
