import asyncio

import pytest

from samedeal.features.accounts.invites import Invites
from samedeal.features.events.store import EventStore
from samedeal.features.moderation.service import Moderation
from tests.support.process import get, run_samedeal

pytestmark = pytest.mark.settings(invite_only=True)


async def invited(world, invite, name=None):
    return await (await world.connect()).hello(invite=invite, name=name)


async def turned_away(world, **hello):
    return await (await world.connect()).refused("hello", protocol=1, **hello)


@pytest.fixture
async def invite(world):
    return await world.nodes[0].services[Invites].make()


@pytest.fixture
async def host(world, invite):
    return await invited(world, invite, "Grandma")


async def test_a_stranger_gets_no_player_and_no_answers(world, host):
    stranger = await world.connect()
    answer = await stranger.send("hello", protocol=1)
    assert (answer["code"], answer["reason"]) == ("not_allowed", "invite_only")
    assert await stranger.refused("leaderboard", challenge="klondike-3") == "hello_first"
    assert (await world.again(host)).id == host.id


async def test_the_hosts_invite_serves_many_as_typed_and_expires(world, invite):
    for typed in (invite, f" {invite.upper()}\n", f"https://cards.example.org/invite/{invite}?utm=chat"):
        await invited(world, typed)
    await world.advance(days=7)
    assert await turned_away(world, invite=invite) == "wrong_invite"


async def test_an_open_lobby_an_unfinished_event_and_a_club_invite(world, host):
    race, event = await world.lobby(host), await world.event(host)
    club = await host.ask("club_create", name="Family")
    friend, *_ = [await invited(world, code) for code in (race, event, club["club"])]

    await friend.ask("race_join", race=race)
    await host.ask("race_start", race=race)
    await world.advance(seconds=3)
    await host.ask("event_cancel", event=event)
    read_only = (await host.ask("club_share", club=club["club"]))["read_only_link"]
    game = (await host.pushed("game", race=race))["game"]
    for code in (race, event, read_only, game, host.id):
        assert await turned_away(world, invite=code) == "wrong_invite"


@pytest.mark.settings(invite_only=True, race_guesses_per_hour=3)
async def test_wrong_invites_use_up_the_guesses_at_race_codes(world, host, invite):
    for _ in range(3):
        assert await turned_away(world, invite="abcdef") == "wrong_invite"
    assert (await (await world.connect()).send("hello", protocol=1, invite=invite))["code"] == "rate_limited"
    assert (await host.send("race_join", race="abcdef"))["code"] == "rate_limited"


async def test_signing_in_needs_no_invite(world, host):
    code = (await host.ask("recovery_code"))["code"]
    device = await world.connect()
    token = (await device.ask("sign_in", code=code))["token"]
    assert (await device.hello(token=token)).id == host.id


async def test_links_tell_a_stranger_no_name(world, host):
    site, game = world.nodes[0].url, await world.daily(host, 3)
    event = await world.event(host, host, starts_at=world.clock.ms + 3_600_000)
    club = (await host.ask("club_create", name="Friday folk"))["club"]
    pages = (f"game/{game['game']}", f"player/{host.id}", f"event/{event}", f"club/{club}")
    for path in (*pages, f"race/{await world.lobby(host)}", f"event/{event}/calendar.ics"):
        status, _, body = await get(f"{site}/{path}")
        assert (status, b"Grandma" in body, b"Friday" in body) == (200, False, False), path
    for path in ("api/board/klondike-3", f"api/event/{event}", f"event/{event}/results.csv"):
        assert (await get(f"{site}/{path}"))[0] == 403
        assert (await get(f"{site}/{path}", X_Samedeal_Token="wrong"))[0] == 403
        status, headers, body = await get(f"{site}/{path}", X_Samedeal_Token=host.token)
        assert (status, b"Grandma" in body, "public" in headers["Cache-Control"]) == (200, True, False)


async def test_a_banned_player_is_a_stranger_until_that_is_undone(world, host, invite):
    other_node = await world.add_node()
    banned = await (await world.connect(other_node)).hello(invite=invite)
    moderation = world.nodes[0].services[Moderation]
    command = ("admin", "ban", banned.id, "--redis-url", world.redis_url)  # It lacks the site's settings.
    assert (await asyncio.to_thread(run_samedeal, *command)).returncode == 0
    await banned.pushed("error", reason="invite_only")
    assert (await banned.send("profile", player=host.id))["type"] == "error"
    assert await turned_away(world, token=banned.token, invite=invite) == "invite_only"
    assert (await get(f"{other_node.url}/api/board/klondike-3", X_Samedeal_Token=banned.token))[0] == 403
    await moderation.undo(1)
    assert (await world.again(banned)).id == banned.id


async def test_no_link_that_a_banned_player_has_lets_anybody_in(world, host, invite):
    banned = await invited(world, invite)
    own, joined = [(await one.ask("club_create", name="Club"))["club"] for one in (banned, host)]
    await banned.ask("club_join", club=joined)
    lobbies = [await world.lobby(banned), await world.lobby(host, banned)]
    events = [
        await world.event(banned),
        await world.event(host, banned),
        await world.event(host, club=joined),
    ]
    events.append(await world.event(host))
    await world.nodes[0].services[EventStore].set_featured(events[-1], True)
    left = (await host.ask("club_create", name="Left"))["club"]
    for step in ("club_join", "club_leave"):
        await banned.ask(step, club=left)
    await world.nodes[0].services[Moderation].ban(banned.id)
    await host.ask("club_remove", club=joined, player=banned.id)
    for code in (own, joined, left, *lobbies, *events):
        assert await turned_away(world, invite=code) == "wrong_invite"
    await invited(world, (await host.ask("club_relink", club=joined))["club"])


async def test_a_banned_owners_club_passes_on_without_their_chat(world, chat, host, invite):
    banned = await invited(world, invite)
    club = {"club": (await banned.ask("club_create", name="Club"))["club"]}
    await banned.ask("webhook_set", url=f"https://{chat.host}/hook", **club)
    next_in_line = await invited(world, invite)
    for member in (next_in_line, host):
        await member.ask("club_join", **club)
    await world.nodes[0].services[Moderation].ban(next_in_line.id)
    await world.nodes[0].services[Moderation].ban(banned.id)
    await world.advance()
    await invited(world, (await host.ask("club_relink", **club))["club"])
    assert (await host.ask("webhooks"))["webhooks"] == []


async def test_the_host_cancels_one_invite_or_all(world, invite):
    async def cancel(*link):
        command = ("admin", "cancel-invites", *link, "--redis-url", world.redis_url)
        return (await asyncio.to_thread(run_samedeal, *command)).returncode

    world.clock.set("2100-01-01T00:00:00Z")  # The command has the real time.
    first, second = [await world.nodes[0].services[Invites].make() for _ in range(2)]
    assert [await cancel(f"https://cards.example/invite/{first}") for _ in range(2)] == [0, 1]
    assert await turned_away(world, invite=first) == "wrong_invite"
    await invited(world, second)
    assert await cancel() == 0
    assert await turned_away(world, invite=second) == "wrong_invite"


async def test_a_calendar_lets_nobody_in(world, host):
    code = await world.event(host, starts_at=world.clock.ms + 3_600_000)
    path = (await host.ask("event", event=code))["calendar"]
    for headers in ({}, {"X_Samedeal_Token": host.token}):
        status, _, body = await get(world.nodes[0].url + path, **headers)
        assert (status, b"DTSTART:20270101T130000Z" in body) == (200, True)
        assert code.lower() not in (path + body.decode().replace("\r\n ", "")).lower()
    assert await turned_away(world, invite=path.split("/")[2]) == "wrong_invite"
    assert (await get(f"{world.nodes[0].url}/calendar/{code}/event.ics"))[0] == 404
