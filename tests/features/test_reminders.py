"""Web Push. The clock begins at noon in UTC, and a reminder is due at six."""

import asyncio
import threading

import pytest

from samedeal.app.backup import write_backup
from samedeal.core.outgoing import https_url, is_allowed
from samedeal.features.accounts.invites import Invites
from samedeal.features.events.rounds import event_key
from samedeal.features.moderation.service import Moderation
from samedeal.settings import Settings
from tests.features.test_matches import play
from tests.support.client import eventually

pytestmark = [pytest.mark.usefixtures("push"), pytest.mark.any_pace]
REMINDER = ("Today’s deals are waiting for you.", "/")


async def later(world, **time):
    """The second turn sends what the first has queued."""
    await world.advance(**time)
    await world.advance(seconds=1)


async def devices(player):
    return (await player.ask("push_settings"))["devices"]


@pytest.fixture
async def phone(push, ada):
    return await push.subscribe(ada)


@pytest.fixture
async def club(ada, bob):
    code = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=code)
    return code


async def test_a_test_reaches_each_device_until_it_is_unsubscribed(push, phone, ada, bob):
    tablet = await push.subscribe(ada)
    await ada.ask("push_subscribe", subscription=phone.subscription)
    await bob.ask("push_unsubscribe", endpoint=phone.endpoint)
    await ada.ask("push_test")
    await ada.ask("push_unsubscribe", endpoint=phone.endpoint)
    await ada.ask("push_test")
    assert (phone.got, len(tablet.got)) == ([("Reminders work on this device.", "/account")], 2)
    assert await bob.refused("push_test") == "no_subscription"


async def test_the_reminder_comes_once_at_my_hour_in_my_zone_and_language(world, push):
    await world.add_node()
    greta = await (await world.connect()).hello(language="de")
    phone = await push.subscribe(greta, "Europe/Berlin")
    await greta.ask("push_settings", hour=15)
    await later(world, minutes=119)
    assert phone.got == []
    world.clock.ms += 60_000
    for _ in range(3):
        await asyncio.gather(*(node.do_chores() for node in world.nodes))
    assert phone.got == [("Die Tagesspiele warten auf dich.", "/")]
    await greta.ask("push_settings", hour=16)
    await later(world, hours=1)
    assert len(phone.got) == 1


async def test_the_reminder_is_not_for_who_has_played_or_switched_it_off(world, push, phone, ada, bob):
    bobs, cys = await push.subscribe(bob), await push.subscribe(await world.player("Cy"))
    await world.daily(ada, 2)
    assert (await bob.ask("push_settings", kinds=["Match"]))["kinds"] == ["match"]
    await later(world, hours=6)
    assert (phone.got, bobs.got, cys.got) == ([], [], [REMINDER])


async def test_today_is_my_own_day_when_the_sites_has_turned(world, push, ada):
    phone = await push.subscribe(ada, "America/Los_Angeles")
    await world.daily(ada, 2)
    await later(world, hours=14)
    assert phone.got == []
    await later(world, days=1)
    assert phone.got == [REMINDER]


async def test_the_reminder_stops_after_a_week_of_being_ignored_until_i_play(world, phone, ada):
    await world.daily(ada, 2)
    await later(world, hours=6)
    for _ in range(9):
        await later(world, days=1)
    assert phone.got == 7 * [REMINDER]
    await world.daily(ada, 2)
    await later(world, days=1)
    assert len(phone.got) == 8


async def test_being_beaten_is_told_once_and_only_when_it_is_so(world, push, phone, club, ada, bob):
    bobs, cy, stranger = await push.subscribe(bob), await world.player("Cy"), await world.player("Sam")
    await cy.ask("club_join", club=club)
    await world.daily(ada, 5)
    await world.daily(stranger, 9)
    await world.daily(bob, 3)
    await later(world)
    assert phone.got == bobs.got == []
    await world.daily(cy, 52)
    await later(world)
    await later(world, minutes=5)
    assert phone.got == bobs.got == [("Cy has beaten your result in Klondike, draw 3.", f"/club/{club}")]


async def test_what_happens_at_night_waits_and_names_nobody_who_has_gone(world, push, club, ada, bob):
    phone = await push.subscribe(ada, "Australia/Sydney")  # It is 23:00 there.
    await world.daily(ada, 2)
    await world.daily(bob, 5)
    line = await world.stock()
    game = await play(world, ada, line, 10)
    await play(world, await world.player("Cy"), line, 5)
    await later(world, hours=7)
    assert phone.got == []
    await world.nodes[0].services[Moderation].ban(bob.id)
    await later(world, hours=1)
    assert phone.got == [("You won your match of Klondike, draw 3.", f"/game/{game['game']}?result")]


async def test_a_day_has_three_and_starts_besides(world, phone, club, ada, bob):
    for challenge in ("klondike-1", "klondike-3", "freecell", "pyramid"):
        await world.daily(ada, 1, challenge=challenge)
        await world.daily(bob, 52, challenge=challenge)
        await later(world)
    assert len(phone.got) == 3
    code = await world.lobby(bob, ada, deal={"seed": "another"})
    await ada.close()
    await bob.pushed("race", lambda race: [one["connected"] for one in race["players"]] == [True, False])
    await bob.ask("race_start", race=code)
    await later(world)
    assert phone.got[3:] == [("Your race is starting.", f"/race/{code}")]


async def test_a_new_subscription_does_not_begin_the_days_count_again(world, push, phone, club, ada, bob):
    for challenge in ("klondike-1", "klondike-3", "freecell", "pyramid"):
        if len(phone.got) == 3:
            await ada.ask("push_unsubscribe", endpoint=phone.subscription["endpoint"])
            new_phone = await push.subscribe(ada)
        await world.daily(ada, 1, challenge=challenge)
        await world.daily(bob, 52, challenge=challenge)
        await later(world)
    assert (len(phone.got), new_phone.got) == (3, [])


async def test_a_new_subscription_brings_no_repeat(world, push, phone, club, ada, bob, eve):
    await eve.ask("club_join", club=club)
    await world.daily(ada, 2)
    await world.daily(bob, 5)
    await later(world)
    await ada.ask("push_unsubscribe", endpoint=phone.endpoint)
    new_phone = await push.subscribe(ada)
    await world.daily(eve, 3)
    await later(world)
    assert (len(phone.got), new_phone.got) == (1, [])


async def test_a_message_that_waits_its_turn_goes_to_no_device_that_has_left(world, push, bob):
    players = [await world.player() for _ in range(20)]
    phones = {await push.subscribe(player): player for player in players}
    begun, answering, take = [], threading.Event(), push.take

    def held(device, *message):
        begun.append(device)
        answering.wait()
        take(device, *message)

    push.take = held
    sending = asyncio.create_task(later(world, hours=6))
    try:
        await eventually(lambda: len(begun) == 16)
        off, passed_on, deleted, kept = (phone for phone in phones if phone not in begun)
        await phones[off].ask("push_unsubscribe", endpoint=off.endpoint)
        await bob.ask("push_subscribe", subscription=passed_on.subscription)
        await phones[deleted].ask("delete_account", player=phones[deleted].id)
    finally:
        answering.set()
        await sending
    assert (off.got, passed_on.got, deleted.got, kept.got) == ([], [], [], [REMINDER])


async def test_a_start_is_told_only_to_who_is_not_on_its_page(world, push, phone, ada, bob):
    bobs = await push.subscribe(bob)
    await world.race(ada, bob)
    code = await world.event(bob, ada, bob, starts_at=world.clock.ms + 900_000)
    await ada.close()
    await eventually(lambda: len(world.nodes[0].core.hub.feed(event_key(code)).followers) == 1)
    await later(world, seconds=590)
    assert phone.got == []
    for _ in range(4):
        await later(world, seconds=5)
    assert (phone.got, bobs.got) == ([("Friday cup starts in 5 minutes.", f"/event/{code}")], [])


async def test_a_reminder_that_an_outage_made_stale_does_not_go(world, phone):
    await world.outage(hours=7, minutes=1)
    await later(world)
    assert phone.got == []
    await world.outage(hours=23, minutes=10)
    await later(world)
    assert phone.got == [REMINDER]


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (500, 1), (301, 1)])
async def test_a_refused_message_is_not_sent_again(world, push, phone, ada, status, left):
    push.failures = [(status, {"Location": phone.endpoint})]
    await later(world, hours=6)
    await later(world, minutes=5)
    assert (push.calls, await devices(ada)) == (1, left)


@pytest.mark.parametrize("asked", ["600", "Fri, 01 Jan 2027 18:10:00 GMT"])
async def test_a_429_is_waited_out(world, push, phone, ada, asked):
    push.failures = [(429, {"Retry-After": asked})]
    await later(world, hours=6)
    await later(world, minutes=9)
    assert (await ada.refused("push_test"), push.calls) == ("push_not_taken", 1)
    await later(world, minutes=1)
    assert phone.got == [REMINDER]


async def test_a_subscription_ends_with_its_device_or_goes_to_who_uses_it_now(world, push, phone, ada, bob):
    await bob.ask("push_subscribe", subscription=phone.subscription)
    assert (await devices(ada), await devices(bob)) == (0, 1)
    signed_in = await ada.ask("sign_in", code=(await bob.ask("device_link"))["code"])
    elsewhere = await (await world.connect()).hello(token=signed_in["token"])
    await elsewhere.ask("sign_out_others")
    assert await devices(elsewhere) == 0


@pytest.mark.settings(invite_only=True)
async def test_a_ban_on_a_private_site_ends_it(world, push):
    services = world.nodes[0].services
    player = await (await world.connect()).hello(invite=await services[Invites].make())
    await push.subscribe(player)
    await services[Moderation].ban(player.id)
    await later(world, hours=6)
    assert push.calls == 0


async def test_a_restore_sends_nothing_again(world, phone, tmp_path):
    await write_backup(world.nodes[0], tmp_path / "copy")
    await later(world, hours=6)
    await world.restore(tmp_path / "copy")
    await later(world, minutes=1)
    assert phone.got == [REMINDER]
    await later(world, days=1)
    assert phone.got == [REMINDER] * 2


async def test_a_backup_keeps_the_key_and_the_subscriptions(world, phone, tmp_path):
    await write_backup(world.nodes[0], tmp_path / "copy")
    await world.restore(tmp_path / "copy")
    await later(world, hours=6)
    assert phone.got == [REMINDER]


async def test_a_bad_subscription_is_refused_by_name(push, phone, ada):
    for endpoint in (phone.endpoint.replace("https", "http"), "https://example.invalid/1", "", "https://["):
        other = phone.subscription | {"endpoint": endpoint}
        assert await ada.refused("push_subscribe", subscription=other) == "push_host"
    for keys in ({"p256dh": "AAAA"}, {"p256dh": "é"}, {"auth": ""}):
        other = phone.subscription | {"keys": phone.subscription["keys"] | keys}
        assert await ada.refused("push_subscribe", subscription=other) == "push_keys"
    assert push.calls == 0


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/a", True),
        ("https://WEB.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a", True),
        ("https://xnotify.windows.com/a", False),
        ("https://fcm.googleapis.com.example.invalid/a", False),
        ("https://fcm.googleapis.com@example.invalid/a", False),
        ("https://web.push.apple.com:8443/a", False),
    ],
)
def test_the_usual_hosts_are_the_browsers_own(endpoint, is_taken):
    url = https_url(endpoint)
    assert bool(url and is_allowed(url, Settings().push_hosts)) == is_taken
