"""A request that makes something makes it once, however often its key is sent."""

import pytest


@pytest.mark.parametrize(
    ("request_fields", "made"),
    [
        ({"type": "play", "rules": {"game": "klondike"}}, "game"),
        ({"type": "race_create", "rules": {"game": "klondike"}}, "race"),
        ({"type": "club_create", "name": "Family"}, "club"),
        ({"type": "device_link"}, "code"),
        ({"type": "recovery_code"}, "code"),
    ],
)
async def test_a_key_gives_the_same_thing_on_any_node_and_only_to_its_sender(
    world, ada, bob, request_fields, made
):
    key = "0123456789abcdef"
    first = (await ada.ask(**request_fields, key=key))[made]
    again = await world.again(ada, await world.add_node())
    assert (await again.ask(**request_fields, key=key))[made] == first
    assert (await bob.ask(**request_fields, key=key))[made] != first
    assert (await ada.ask(**request_fields))[made] != first


async def test_a_resent_bot_or_sign_in_is_one_bot_or_one_device(world, ada, bob):
    code, link = await world.lobby(ada), (await ada.ask("device_link"))["code"]
    tokens = set()
    for _ in range(2):
        race = await ada.ask("race_add_bot", race=code, strength="easy", key="0123456789abcdef")
        tokens.add((await bob.ask("sign_in", code=link, key="0123456789abcdef"))["token"])
    assert (len(race["players"]), len(tokens), (await ada.ask("account"))["devices"]) == (2, 1, 2)
