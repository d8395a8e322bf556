"""Devices, the cookie, and a player's say over their data."""

import json

import pytest

from samedeal.core.games.store import GameStore
from samedeal.features.accounts import export
from samedeal.features.accounts.service import Accounts
from samedeal.features.moderation.service import Moderation
from samedeal.store.errors import Unavailable
from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.keys import everything
from tests.support.process import get


async def test_a_device_link_works_once_and_for_ten_minutes(world, redis_server, ada):
    code = (await ada.ask("device_link"))["code"]
    assert code[12:] not in str(everything(redis_server.client))
    phone = await world.player(node=await world.add_node())
    preview = await phone.ask("sign_in", code=code, preview=True)
    assert (preview["player"]["name"], preview["token"]) == ("Ada", None)
    token = (await phone.ask("sign_in", code=code))["token"]
    assert (await (await world.connect()).hello(token=token)).id == ada.id
    assert await phone.refused("sign_in", code=code) == "no_such_code"
    assert (await ada.ask("account"))["devices"] == 2

    code = (await ada.ask("device_link"))["code"]
    await world.advance(minutes=10)
    assert await phone.refused("sign_in", code=code) == "no_such_code"


async def test_a_recovery_code_is_read_as_typed_and_lasts_until_it_is_replaced(ada, bob):
    code = (await ada.ask("recovery_code"))["code"]
    groups = [code[start : start + 4] for start in range(0, len(code), 4)]
    for typed in ("-".join(groups).upper(), "\ufeff" + " ".join(groups) + "\r\n", "–".join(groups)):
        assert (await bob.ask("sign_in", code=typed))["player"]["id"] == ada.id
    assert await bob.refused("sign_in", code=code[:-1]) == "no_such_code"
    assert await bob.refused("sign_in", code="{b0}:*") == "invalid_code"
    await ada.ask("recovery_code")
    assert await bob.refused("sign_in", code=code) == "no_such_code"


async def test_the_twenty_first_device_signs_the_first_out(world, ada, bob):
    code = (await ada.ask("recovery_code"))["code"]
    for _ in range(20):
        world.clock.ms += 1
        token = (await bob.ask("sign_in", code=code))["token"]
    await ada.pushed("error", reason="signed_out")
    assert (await (await (await world.connect()).hello(token=token)).ask("account"))["devices"] == 20


async def test_signing_others_out_reaches_their_open_sockets_on_any_node(world, ada, bob):
    token = (await bob.ask("sign_in", code=(await ada.ask("device_link"))["code"]))["token"]
    phone = await (await world.connect(await world.add_node())).hello(token=token)
    tab, game = await world.again(ada), await phone.play()
    unused = (await ada.ask("device_link"))["code"]
    theirs = (await phone.ask("recovery_code"))["code"]
    assert (await ada.ask("sign_out_others"))["devices"] == 1
    assert await bob.refused("sign_in", code=theirs) == "no_such_code"
    await phone.pushed("error", reason="signed_out")
    assert await phone.refused("resign", game=game["game"], seq=0) == "signed_out"
    assert await (await world.connect()).refused("hello", protocol=1, token=token) == "unknown_token"
    assert await bob.refused("sign_in", code=unused) == "no_such_code"
    assert (await tab.do(game, "s-w"))["seq"] == 1


async def test_the_cookie_brings_a_player_back_only_for_a_page_that_asks(world, ada):
    url = f"{world.nodes[0].url}/cookie"
    _, headers, _ = await get(url, X_Samedeal_Token=ada.token, X_Forwarded_Proto="https")
    pair, *attributes = headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "Secure", "SameSite=Lax"} <= set(attributes)

    async def greeted(cookies, **fields):
        return (await (await world.connect(additional_headers={"Cookie": cookies})).hello(**fields)).id

    assert await greeted(f"other=1; {pair}", cookie=True) == ada.id
    assert await greeted(pair) != ada.id
    assert await greeted(pair + "x", cookie=True) != ada.id
    assert (await get(url))[0] == 400
    assert "Max-Age=0" in (await get(url, X_Samedeal_Token="a.b; Domain=x"))[1]["Set-Cookie"]


async def test_an_unlisted_players_games_are_off_the_live_list_and_the_profile(world, ada, bob, eve):
    await ada.do(await ada.play(), "s-w resign")
    await ada.do(await ada.play(), "s-w")
    await world.race(ada, bob)

    async def shown():
        live, profile = await eve.ask("live"), await eve.ask("profile", player=ada.id)
        return len(live["games"]), len(live["races"]), len(profile["recent"])

    assert await shown() == (1, 1, 1)
    assert (await ada.ask("account", unlisted=True))["unlisted"]
    assert await shown() == (0, 0, 0)
    assert len((await ada.ask("profile"))["recent"]) == 1


async def test_the_download_has_every_game_and_no_secret(world, ada, monkeypatch):
    monkeypatch.setattr(export, "GAMES_PER_PAGE", 2)
    await ada.ask("club_create", name="Family")
    games = [await world.daily(ada, 2), await ada.do(await ada.play(), "s-w resign"), await ada.play()]
    games += [await ada.ask("daily", challenge="calculation"), (await world.race(ada))[1]]
    pages = [await ada.ask("my_data")]
    while pages[-1]["next"]:
        pages.append(await ada.ask("my_data", after=pages[-1]["next"]))
    saved = {game["game"]: game["record"] for page in pages for game in page["games"]}
    assert [saved.pop(game["game"]).get("seed") for game in games] == [
        None,
        "family night",
        "family night",
        None,
        None,
    ]
    assert saved == {}
    assert (pages[0]["clubs"][0]["name"], len(pages[0]["profile"]["calendar"])) == ("Family", 1)
    assert SEEDS["klondike-3"]["seed"] not in json.dumps(pages)


async def test_deleting_leaves_no_name_no_place_and_no_game_even_if_it_is_cut_short(
    world, redis_server, ada, bob, monkeypatch
):
    line = await world.stock()
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    ghost, daily = await world.daily(bob, 1), await world.daily(ada, 2)
    await ada.ask("duel_start", game=ghost["game"])
    _, rated, bobs = await world.match(ada, bob)
    await ada.reach(rated, line, 1)
    await bob.do(bobs, "resign")
    code, racing, bobs = await world.race(ada, bob)
    mine = [daily, rated, racing, await ada.play(), await ada.ask("daily", challenge="calculation")]
    await bob.ask("report", player=ada.id)
    await ada.ask("report", player=bob.id)
    await world.nodes[0].services[Moderation].rename(ada.id, "Ada")
    tab = await world.again(ada, await world.add_node())
    assert await ada.refused("delete_account", player=bob.id) == "not_own_id"

    async def cut(*_, **__):
        raise Unavailable("cut")

    with monkeypatch.context() as patched:
        patched.setattr(world.nodes[0].services[GameStore], "remove", cut)
        assert await ada.refused("delete_account", player=ada.id) == "store_unreachable"
    await tab.pushed("error", reason="signed_out")
    await world.advance(minutes=1)
    await eventually(lambda: not redis_server.client.keys(f"*{ada.id}*"))

    stored = everything(redis_server.client)
    assert not [key for key, value in stored.items() if "Ada" in value]
    assert {key.split(":")[1] for key, value in stored.items() if ada.id in value and "due" not in key} <= {
        "race",  # an id alone, in the races and rivalries of others
        "player",
    }
    assert [await bob.refused("watch", game=game["game"]) for game in mine] == ["no_such_game"] * 5
    assert await bob.board("klondike-3") == [(1, "Bob", 1)]
    assert (await bob.ask("ladder", challenge="klondike-3"))["total"] == 1
    assert (await bob.ask("club", club=club))["owner"] == bob.id
    assert (await bob.ask("profile"))["rivals"] == []
    await bob.do(bobs, "resign")
    race = await bob.ask("watch", race=code)
    assert (race["status"], race["players"][0]["name"]) == ("finished", "Former player")


async def test_a_token_revoked_during_its_hello_is_turned_away(world, ada, bob, monkeypatch):
    token = (await bob.ask("sign_in", code=(await ada.ask("device_link"))["code"]))["token"]
    accounts = world.nodes[0].services[Accounts]
    identify = accounts.identify

    async def revoked_meanwhile(*arguments):
        player = await identify(*arguments)
        await ada.ask("sign_out_others")
        return player

    monkeypatch.setattr(accounts, "identify", revoked_meanwhile)
    await (await (await world.connect()).hello(token=token)).pushed("error", reason="signed_out")


@pytest.mark.parametrize(
    "name", ["Former player", "hard  BOT", "Ｈａｒｄ ｂｏｔ", "Private\u200b player", "Ehemaliger Spieler"]
)
async def test_the_sites_own_names_are_refused(world, ada, name):
    assert await ada.refused("rename", name=name) == "name_is_reserved"
    assert await (await world.connect()).refused("hello", protocol=1, name=name) == "name_is_reserved"


async def test_a_device_that_switches_players_stops_counting(world, ada, bob):
    token = (await bob.ask("sign_in", code=(await ada.ask("device_link"))["code"]))["token"]
    await (await world.connect()).hello(token=token)
    assert (await ada.ask("account"))["devices"] == 2
    await (await world.connect()).hello(token=bob.token, replaces=token)
    assert (await ada.ask("account"))["devices"] == 1
