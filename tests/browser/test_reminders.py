import json

import pytest
from playwright.async_api import expect

from tests.support.client import eventually

pytestmark = [pytest.mark.usefixtures("push"), pytest.mark.any_pace]

# Chromium can subscribe only at its maker's service, so this one step is stood in for.
SUBSCRIBING = """
const made = %s;
const mine = { ...made, toJSON: () => made, unsubscribe: async () => localStorage.removeItem("subscribed") };
PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && mine;
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? mine : null);
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ body, data }) => [body, data])"""


async def two_days(world, player):
    await world.daily(player, 2)
    await world.advance(days=1)
    await world.daily(player, 2)


async def deliver(devtools, url, message):
    """Hands a message to the site's service worker, and waits until the worker has finished with it.

    Polling getNotifications() is no way to wait: Chromium then forgets one that is stored but not yet shown.
    """
    registrations, events = [], []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"])
    )
    devtools.on(
        "BackgroundService.backgroundServiceEventReceived",
        lambda told: events.append(told["backgroundServiceEvent"]["eventName"]),
    )
    await devtools.send("ServiceWorker.enable")
    await devtools.send("BackgroundService.startObserving", {"service": "pushMessaging"})
    await devtools.send("BackgroundService.setRecording", {"service": "pushMessaging", "shouldRecord": True})
    worker = await eventually(lambda: next((one for one in registrations if url in one["scopeURL"]), None))
    delivery = {"origin": url, "registrationId": worker["registrationId"], "data": json.dumps(message)}
    await devtools.send("ServiceWorker.deliverPushMessage", delivery)
    await eventually(lambda: "Push event completed" in events)


@pytest.mark.whole_browser
async def test_a_second_day_brings_the_offer_and_a_message_is_shown(people, world, push, ada):
    phone = push.device((await ada.ask("push_key"))["key"])
    await world.daily(ada, 2)
    stored = {"keepOffered": "answered"}
    person = await people.open("/", player=ada, stored=stored, permissions=["notifications"])
    await person.page.wait_for_selector(".daily")
    await expect(person.page.get_by_text("A daily reminder?")).to_have_count(0)
    await world.advance(days=1)
    await world.daily(ada, 2)
    await person.page.add_init_script(SUBSCRIBING % json.dumps(phone.subscription))
    await person.page.reload()
    await person.press("Remind me")
    await person.sees("Reminders are on.")

    await person.page.goto("/account")
    await person.page.get_by_label("When my match is decided").uncheck()
    await person.sees("Saved")
    assert (await ada.ask("push_settings"))["kinds"] == ["daily", "beaten", "start"]
    await person.press("Send a test")
    await eventually(lambda: phone.messages)

    url = world.nodes[0].url
    await deliver(person.devtools, url, phone.messages[0])
    assert await person.page.evaluate(SHOWN) == [["Reminders work on this device.", f"{url}/account"]]
    await person.press("Turn off on this device")
    await person.sees("Remind me")
    assert (await ada.ask("push_settings"))["devices"] == 0


async def test_plain_http_offers_nothing_and_an_iphone_is_told_what_to_do(people, world, ada):
    await two_days(world, ada)
    person = await people.open("/account", player=ada, url=f"http://home.test:{world.nodes[0].port}")
    await person.sees("Recovery code")
    await expect(person.page.get_by_text("Reminders")).to_have_count(0)
    person = await people.open("/", player=ada)
    await person.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    await person.page.goto("/account")
    await person.sees("first put this site on your home screen")


async def test_one_tap_shares_the_table_with_a_link_that_lets_nobody_join(people, world, ada, bob):
    code = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=code)
    await world.daily(ada, 5)
    await world.daily(bob, 52)
    person = await people.open("/", player=bob)
    await person.page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    await person.page.goto(f"/club/{code}")
    await person.press("Share today’s table")
    text = await (await person.page.wait_for_function("() => window.shared")).json_value()
    title, first, second, link = text.splitlines()
    assert (title[:6], first[:5], second[:5], code in text) == ("Family", "🥇 Bob", "🥈 Ada", False)
    stranger, key = await world.player("Sam"), link.rpartition("/")[2]
    assert (await stranger.ask("club", club=key))["read_only"]
    assert await stranger.refused("club_join", club=key)
