"""The Python names of release cfc45b2, as listed in data/released-names.json, still work."""

import importlib
import inspect
import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from samedeal.app.node import Node
from samedeal.model.daily import Daily
from samedeal.settings import Settings
from samedeal_protocol import requests

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
RELEASED = json.loads((Path(__file__).parent / "data/released-names.json").read_text())


def begins_as_released(function, parameters):
    """Later parameters must be optional."""
    now, released = inspect.signature(function).parameters, parameters.split()
    added = list(now.values())[len(released) :]
    return list(now)[: len(released)] == released and all(one.default is not one.empty for one in added)


def test_every_module_has_every_name():
    for path, names in RELEASED["modules"].items():
        module = importlib.import_module(path)
        for name, parameters in names.items():
            found = getattr(module, name)
            assert parameters is None or begins_as_released(found, parameters), (path, name)


@pytest.mark.parametrize("attribute", ["services", "store"])
def test_a_node_has_every_method(attribute):
    with pytest.warns(DeprecationWarning, match=f"Node.{attribute}") as warned:
        parts = getattr(Node(Settings(), "redis://never-connected"), attribute)
    assert warned[0].filename == __file__
    for part, methods in RELEASED[attribute].items():
        for name, parameters in methods.items():
            assert begins_as_released(getattr(getattr(parts, part), name), parameters), (part, name)


def test_an_old_path_warns_and_a_public_one_does_not():
    def importing(modules):
        command = [sys.executable, "-W", "error::DeprecationWarning", "-c", f"import {modules}"]
        return subprocess.run(command, capture_output=True, text=True).stderr

    assert importing("samedeal.cli, samedeal.app.errand") == ""
    assert "samedeal.store.keys is deprecated" in importing("samedeal.store.keys")


async def test_the_methods_that_changed_most_still_do_their_work(world, ada, bob):
    from samedeal.services.mending import Mending

    from samedeal.store import keys

    services, store = world.nodes[0].services, world.nodes[0].store
    ghost, playing = await world.daily(ada, 2), await ada.play()
    await bob.do(await bob.ask("duel_start", game=ghost["game"]), "resign")
    code, daily = await world.lobby(ada), Daily.at("klondike-3", world.clock.now())
    assert await store.database.call("GET", keys.seed(daily)) == (await store.dailies.deal(daily))[0].encode()
    assert await store.players.open(ada.id, "race") == [code]
    assert (await services.viewing.race_view(await services.referee.race(code)))["host"] == ada.id
    assert (await services.viewing.game_view(await services.races.game(ghost["game"]), bob.id))["piles"]
    assert len(await services.profiles.duels(await store.careers.get(ada.id))) == 1
    assert (await services.play.resign(playing["game"])).status == "lost"
    assert len((await services.privacy.download(ada.token, None))["games"]) == 2
    await Mending(services).mend_game(ghost["game"])
    with mock.patch.object(services.play, "store_is_nearly_full", True):
        assert await bob.refused("play", rules={"game": "klondike"}) == "store_nearly_full"
    await bob.play()
    await services.privacy.delete(ada.id, ada.id)
    assert not (await store.players.account(ada.id)).exists


async def test_a_programs_own_handler_still_answers(world, monkeypatch):
    from samedeal.net.handlers import account
    from samedeal.net.handlers.registry import handles

    monkeypatch.setattr(Node, "__init__", Node.__init__)

    @handles(requests.Ping)
    async def late_ping(caller, request):
        return await account.ping(caller, request) | {"now": caller.services.clock.now() + 1}

    ada = await world.player(node=await world.add_node())
    assert (await ada.ask("ping"))["now"] == world.clock.now() + 1
