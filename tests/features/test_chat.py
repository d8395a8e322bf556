import logging
import re

import pytest

from samedeal.features.chat.delivery import RETRY_AFTER_S
from samedeal.features.chat.store import ChatStore
from samedeal.features.chat.webhooks import checked_address
from samedeal.features.moderation.service import Moderation
from samedeal.settings import Settings
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal
from tests.features.test_events import LINE, play_round
from tests.support.databases import every_row

pytestmark = pytest.mark.usefixtures("chat")


@pytest.fixture
async def club(chat, ada, bob):
    code = (await ada.ask("club_create", name="Office"))["club"]
    await bob.ask("club_join", club=code)
    await ada.ask("webhook_set", club=code, url=f" {chat.slack}\r\n")
    return code


async def state(owner):
    (webhook,) = (await owner.ask("webhooks"))["webhooks"]
    return webhook


async def due_reminder(world, owner, club):
    await world.event(owner, club=club, starts_at=world.clock.ms + 600_000)
    await world.advance(seconds=2)


async def test_only_the_owner_connects_and_tests_and_the_address_stays_secret(chat, club, ada, bob, caplog):
    caplog.set_level(logging.INFO)
    assert await bob.refused("webhook_set", club=club, url=chat.slack) == "owner_only"
    assert await bob.refused("webhook_test", club=club) == "owner_only"
    assert (await ada.ask("webhook_test", club=club))["webhooks"][0]["posted_at"]
    assert chat.texts == ["Office will post here: its events, and the top of each day and week."]
    for request in ("my_data", "home", "webhooks"):
        await ada.ask(request)
    await bob.ask("club", club=club)
    assert "s3cret" not in str(ada.received + bob.received) + caplog.text
    assert (await ada.ask("webhook_set", club=club, url=None))["webhooks"] == []
    assert await ada.refused("webhook_test", club=club) == "no_webhook"


async def test_an_event_gets_one_reminder_and_one_result_from_two_nodes(world, chat, club, ada, bob):
    await world.add_node()
    code = await world.event(ada, ada, bob, club=club, rounds=1, starts_at=world.clock.ms + 1_800_000)
    await ada.ask("event_edit", event=code, starts_at=world.clock.ms + 3_600_000)
    for _ in range(3):
        await world.advance(minutes=15)
    await world.advance(minutes=14, seconds=30)  # An earlier start would be news of its own.
    await play_round(world, ada, code, {ada: 1, bob: 2})
    for _ in range(3):
        await world.advance(seconds=30)
    assert chat.texts == [
        "Friday cup starts in 15 minutes: Klondike, draw 3.",
        "Friday cup is over.\n🥇 Bob, 100 points\n🥈 Ada, 79 points",
    ]


async def test_nudging_the_start_posts_no_second_reminder(world, chat, club, ada):
    code = await world.event(ada, club=club, starts_at=world.clock.ms + 600_000)
    for _ in range(4):
        await world.advance(seconds=3)
        await ada.ask("event_edit", event=code, starts_at=world.clock.ms + 600_000)
    assert len(chat.posts) == 1


async def test_each_closed_day_and_week_is_posted_unless_nobody_played(world, chat, club, ada, bob):
    await world.daily(ada, 52, seconds=200)
    await world.daily(bob, 2)
    for day in range(2, 6):
        world.clock.set(f"2027-01-0{day}T01:02:00Z")
        for _ in range(3):
            await world.advance(seconds=2)
    assert chat.texts == [
        "Office, Friday 1 January\n\nKlondike, draw 3\n🥇 Ada, won in 3:20\n🥈 Bob, 2 of 52 cards",
        "Office, the week from 28 December\n🥇 Ada, 100 points\n🥈 Bob, 3 points",
    ]


@pytest.mark.parametrize("service", ["slack", "discord"])
@pytest.mark.parametrize("name", ["@everyone <!here> <@1>", "[x](http://a.io) **b**", "www.a.io #c :x:"])
async def test_a_name_mentions_nobody_and_becomes_no_link(chat, club, ada, service, name):
    await ada.ask("club_rename", club=club, name=name)
    await ada.ask("webhook_set", club=club, url=getattr(chat, service))
    assert (await ada.ask("webhook_test", club=club))["webhooks"][0]["service"] == service
    assert not re.search(r"@\w|<[!@#h]|://|\.io|#\w|:x:", chat.texts[0])
    if service == "discord":
        assert chat.posts[0]["allowed_mentions"] == {"parse": []}
        assert not re.search(r"(?<!\\)[*\[\]]", chat.texts[0])
    else:
        assert chat.posts[0]["mrkdwn"] is False


async def test_a_429_is_waited_out(world, chat, club, ada):
    chat.failures = [(429, {"Retry-After": "90"})]
    await due_reminder(world, ada, club)
    await world.advance(seconds=89)
    assert (chat.calls, await ada.refused("webhook_test", club=club)) == (1, "chat_asks_to_wait")
    await world.advance(seconds=1)
    assert (len(chat.posts), (await state(ada))["problem"]) == (1, None)


async def test_retries_are_bounded_and_the_owner_is_told(world, chat, club, ada):
    await world.daily(ada, 1)
    chat.failures = [(503, {})] * 20
    world.clock.set("2027-01-02T01:02:00Z")
    for _ in range(12):
        await world.advance(hours=1)
    assert (chat.calls, (await state(ada))["failing"]) == (1 + len(RETRY_AFTER_S), True)
    chat.failures = []
    assert not (await ada.ask("webhook_test", club=club))["webhooks"][0]["failing"]


@pytest.mark.parametrize("status", [307, 404])
async def test_a_redirect_or_a_deleted_webhook_is_neither_followed_nor_retried(
    world, chat, club, ada, status
):
    chat.failures = [(status, {"Location": chat.discord})]
    await due_reminder(world, ada, club)
    await world.advance(minutes=1)
    assert (chat.calls, (await state(ada))["failing"]) == (1, True)


async def test_a_certificate_that_is_not_trusted_gets_no_post(chat, club, ada, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    await ada.ask("webhook_test", club=club)
    assert (chat.calls, (await state(ada))["problem"]) == (0, "The chat service could not be reached.")


async def test_the_address_goes_with_the_club(world, club, ada, bob):
    assert "s3cret" in str(await every_row(world.nodes[0]))
    for member in (ada, bob):
        await member.ask("club_leave", club=club)
    assert "s3cret" not in str(await every_row(world.nodes[0]))


def test_the_default_hosts_are_slack_and_discord_over_https():
    """Only the text is checked: nothing is called."""

    def verdict(address):
        try:
            return checked_address(address, Settings().webhook_hosts)
        except Refusal as refusal:
            return refusal.reason

    assert verdict("HTTPS://Hooks.Slack.com/services/a") == "https://hooks.slack.com/services/a"
    assert verdict("https://discord.com/api/webhooks/1/a") == "https://discord.com/api/webhooks/1/a"
    for address in (
        "http://discord.com/a",
        "https://discord.com@example.org/a",
        "discord.com/a",
        "https://[/",
    ):
        assert verdict(address) == "webhook_not_https"
    for address in ("https://discord.com.example.org/a", "https://discord.com:8443/a", "https://127.0.0.1/a"):
        assert verdict(address) == "webhook_host"


async def test_a_result_that_waits_is_posted_as_provisional_and_then_corrected(world, chat, club, ada, bob):
    code = await world.event(ada, ada, bob, club=club, rounds=1)
    adas, bobs = await world.round(ada, code, ada, bob)
    await ada.do(adas, LINE)
    await bob.reach(bobs, LINE, 1)
    for _ in range(2):
        await world.advance(seconds=3)
    await world.nodes[0].services[Moderation].approve(adas["game"])
    await world.advance(seconds=3)
    assert chat.texts == [
        "Friday cup is over.\n🥇 Bob, 100 points\nProvisional: a result is waiting for a moderator.",
        "A moderator has ruled on a result of Friday cup. The standings now:\n"
        "🥇 Ada, 100 points\n🥈 Bob, 79 points",
    ]


async def test_a_post_is_not_sent_again_after_its_node_died_in_the_middle(
    world, chat, club, ada, monkeypatch
):
    async def dying(*_):
        monkeypatch.undo()
        raise Unavailable("the node has died")

    with monkeypatch.context() as monkeypatch:
        monkeypatch.setattr(world.nodes[0].services[ChatStore], "note", dying)
        await due_reminder(world, ada, club)
        for _ in range(3):
            await world.advance(seconds=30)
    assert len(chat.posts) == 1
