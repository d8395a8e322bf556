"""A player who has done everything is deleted, and nothing of them is left.

A new request fails the first test until `do_everything` sends it. What it stores then has to be erased too.
"""

import re
from typing import get_args

import pytest

from samedeal.app.features import FEATURES
from samedeal.core.games.store import game_key, log_key
from samedeal.core.players.erasure import SECOND_SWEEP_MS
from samedeal.features import events, leaderboards, races
from samedeal.features.clubs.service import Clubs
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.insights.service import Insights
from samedeal.features.moderation.service import Moderation
from samedeal.store.errors import Unavailable
from tests.support.client import request_for
from tests.support.databases import every_row
from tests.support.keys import everything

NAME, DRAW_3 = "Zephyrine", {"challenge": "klondike-3"}


async def do_everything(world, redis, push, zed, bob):
    """Returns the ids of the player's games."""
    await zed.ask("rename", name=NAME)
    await zed.ask("daily_prepare", challenge="freecell")
    for kind in ("ping", "seats", "home", "live", "account", "recovery_code", "my_data", "profile"):
        await zed.ask(kind)
    await zed.ask("sign_in", code=(await zed.ask("device_link"))["code"])
    await zed.ask("sign_out_others")

    club = {"club": (await zed.ask("club_create", name="Family"))["club"]}
    await bob.ask("club_join", **club)
    for kind in ("club_share", "webhook_test", "webhooks", "events"):
        await zed.send(kind, **club)
    await zed.ask("webhook_set", url=None, **club)
    await zed.ask("club_rename", name="Kin", **club)
    await zed.ask("club_language", language="de", **club)
    await zed.ask("club_remove", player=bob.id, **club)
    await zed.ask("club_relink", **club)
    bobs_club = {"club": (await bob.ask("club_create", name="Work"))["club"]}
    for kind in ("club", "club_join", "club_leave", "club_join"):
        await zed.ask(kind, **bobs_club)

    line = await world.stock()
    ghost, daily = (
        await world.daily(bob, 1),
        await world.daily(zed, 52, seconds=1),
    )  # too fast, so it is flagged
    await zed.ask("duel_start", game=ghost["game"])
    await zed.ask("react", game=ghost["game"], emoji="👏")
    await zed.ask("season", period="all", **bobs_club)
    await zed.ask("club_day", **bobs_club)
    await zed.ask("club_scoring", time_counts=False, **club)
    await zed.send("make_up", date="2026-12-01", **DRAW_3)
    await zed.send("passkey_begin", purpose="add")
    for kind in ("passkey_add", "passkey_sign_in"):
        await zed.send(kind, credential={})
    await zed.ask("ghosts", game=daily["game"])
    for kind in ("leaderboard", "ladder", "ladders", "my_games"):
        await zed.ask(kind, **DRAW_3)
    await zed.ask("bests", game=daily["game"])

    rated_race, rated, bobs = await world.match(zed, bob)
    world.clock.ms += 60_000
    await zed.reach(rated, line, 13)  # good enough to be offered to strangers
    await bob.do(bobs, "resign")
    await zed.ask("race_story", race=rated_race, wait=False)
    await zed.ask("race_rematch", race=rated_race)
    await zed.send("duel_find", **DRAW_3)
    await bob.do(await bob.ask("duel_start", game=rated["game"]), "resign")

    matches = []
    for first, second in ((zed, bob), (bob, zed), (zed, None)):
        await world.stock()
        for player in filter(None, (first, second)):
            game = await player.do(await player.ask("match_play", **DRAW_3), "s-w resign")
            matches += [game] * (player is zed)
    await zed.ask("matches")
    await zed.ask("report", game=ghost["game"])
    await bob.ask("report", game=daily["game"])

    duels = []
    for seed, moves in {"ended": "s-w resign", "in play": "s-w", "expired": ""}.items():
        theirs = {"game": (await bob.do(await bob.play(seed), "s-w resign"))["game"]}
        await zed.ask("duel", **theirs)
        duels.append(await zed.do(await zed.ask("duel_start", **theirs), moves))
    redis.delete(game_key(duels[-1]["game"]), log_key(duels[-1]["game"]), *redis.keys(f"*{zed.id}:games"))
    await zed.ask("resume", game=duels[1]["game"])
    await zed.ask("duel_start", game=duels[1]["ghost"])

    practice = await zed.do(await zed.play(), "s-w pause undo")
    await zed.ask("hint", game=practice["game"], seq=practice["seq"])
    await zed.send(**request_for(practice, "finish"))
    await zed.do(practice, "resign")
    for kind in ("review", "par", "replay", "export", "watch", "unwatch"):
        await zed.ask(kind, game=practice["game"])

    await zed.ask("insights", challenge="klondike-1")
    await world.nodes[0].services[Insights].work()
    await zed.ask("insights", **DRAW_3)
    puzzle = await zed.do(await zed.ask("puzzle", challenge="tripeaks"), "resign")
    puzzles = [
        puzzle,
        await zed.ask("puzzle_again", game=puzzle["game"]),
        await zed.ask("puzzle", challenge="tripeaks"),
    ]
    await zed.ask("puzzle_rating")
    endpoint = (await push.subscribe(zed)).endpoint
    await zed.ask("push_unsubscribe", endpoint=endpoint)
    await push.subscribe(zed)
    await zed.ask("push_settings", hour=13)
    await zed.ask("push_test")

    lobby = {"race": await world.lobby(zed, bob)}
    await zed.ask("race_add_bot", strength="easy", **lobby)
    await zed.ask("race_react", emoji="👍", **lobby)
    await zed.ask("race_head_start", player=zed.id, level="none", **lobby)
    await zed.ask("race_kick", player=bob.id, **lobby)
    await zed.ask("race_readmit", player=bob.id, **lobby)
    await zed.send("race_end", **lobby)
    bobs_lobby = {"race": await world.lobby(bob, zed)}
    await zed.ask("race_leave", **bobs_lobby)
    _, racing, _ = await world.race(zed, bob)

    cup = {"event": await world.event(zed, zed, bob, rounds=3)}
    for kind in ("event_remove", "event_readmit"):
        await zed.ask(kind, player=bob.id, **cup)
    (first_round,) = await world.round(zed, cup["event"], zed)
    await zed.reach(first_round, line, 52)  # flagged too
    for kind in ("event", "event_edit", "event_pause", "event_end_round"):
        await zed.ask(kind, **cup)
    (second_round,) = await world.round(zed, cup["event"], zed)
    handed = {"event": await world.event(zed, zed, bob)}
    await zed.ask("event_hand_over", player=bob.id, **handed)
    await bob.ask("event_remove", player=zed.id, **handed)
    cancelled = {"event": await world.event(zed, zed)}
    await zed.send("event_skip", starts_at=0, **cancelled)
    await zed.send("event_finish", **cancelled)
    await zed.send("event_again", **cancelled)
    for kind in ("event_leave", "event_cancel"):
        await zed.ask(kind, **cancelled)

    await bob.ask("report", player=zed.id)
    await zed.ask("report", player=bob.id)
    await world.nodes[0].services[Moderation].rename(zed.id, NAME)
    await world.nodes[0].services[Moderation].hide(daily["game"])
    await world.nodes[0].services[Moderation].set_moderator(zed.id, True)
    await zed.ask("admin")
    await zed.ask("admin_case", game=ghost["game"])
    dismissal = (await zed.ask("admin_act", verb="dismiss", subject=bob.id))["actions"][0]
    await zed.ask("admin_undo", number=dismissal["number"])
    await bob.ask("report", player=zed.id)
    matches.append(await zed.ask("match_play", **DRAW_3))
    open_games = [await zed.do(await zed.play(), "s-w"), await zed.ask("daily", challenge="calculation")]
    await world.advance(seconds=1)
    games = (
        daily,
        rated,
        racing,
        practice,
        first_round,
        second_round,
        *duels,
        *matches,
        *puzzles,
        *open_games,
    )
    return [game["game"] for game in games]


async def traces(world, redis, player, games):
    """The keys and rows that still hold the player's name or id, or the id of one of their games."""

    def is_another_players(stored):
        """An id alone stays in the races and the rivalries of others, and in their duels against a ghost."""
        is_shared = re.match(r"races |careers |\S+:race:", stored) or '"ghost"' in stored
        return is_shared and not stored.startswith(f"careers ('{player}'")

    await world.advance(milliseconds=SECOND_SWEEP_MS)
    stored = [
        *(f"{key} {value}" for key, value in everything(redis).items()),
        *await every_row(world.nodes[0]),
    ]
    return sorted(
        one
        for one in stored
        if NAME in one or (any(name in one for name in (player, *games)) and not is_another_players(one))
    )


@pytest.fixture
async def zed(world):
    return await world.player()


def installed(world, module):
    _core, *features = world.nodes[0].core.hooks.features
    return features[FEATURES.index(module.feature)]


@pytest.mark.usefixtures("compiled_solver")
async def test_nothing_is_left_of_a_player_who_has_sent_every_request(world, redis_server, push, zed, bob):
    games = await do_everything(world, redis_server.client, push, zed, bob)
    assert len(await traces(world, redis_server.client, zed.id, games)) > 30
    await zed.ask("delete_account", player=zed.id)
    routes = world.nodes[0].gateway.routes
    assert zed.types_sent == {
        name for one in routes for name in get_args(one.model_fields["type"].annotation)
    }
    left = await traces(world, redis_server.client, zed.id, games)
    assert not left, "\n".join(left)


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize(
    ("feature", "step"),
    [(events, "on_player_erased"), (races, "after_player_erased")],
)
async def test_a_forgotten_step_is_noticed(world, redis_server, push, zed, bob, feature, step):
    games = await do_everything(world, redis_server.client, push, zed, bob)
    setattr(installed(world, feature), step, None)
    await zed.ask("delete_account", player=zed.id)
    assert await traces(world, redis_server.client, zed.id, games)


@pytest.mark.parametrize("step", ["_settle", "close"])
async def test_nothing_comes_back_when_a_player_is_deleted_during_settlement(
    world, redis_server, push, zed, bob, step
):
    await zed.ask("rename", name=NAME)
    ghost, tab = await world.daily(bob, 1), await world.again(zed)
    game = await zed.ask("duel_start", game=ghost["game"])
    settlement = world.nodes[0].core.settlement
    real = getattr(settlement, step)

    async def deleted_first(*arguments, **options):
        setattr(settlement, step, real)
        await tab.ask("delete_account", player=zed.id)
        await real(*arguments, **options)

    setattr(settlement, step, deleted_first)
    await zed.reach(game, await world.rig("klondike-3"), 52)
    assert await traces(world, redis_server.client, zed.id, [game["game"]]) == []
    assert await bob.refused("watch", game=game["game"]) == "no_such_game"


@pytest.mark.parametrize(
    ("request_", "part", "write"),
    [
        ({"type": "play", "rules": {"game": "klondike"}}, lambda node: node.core.games, "create"),
        ({"type": "daily", **DRAW_3}, lambda node: node.services[AttemptClaims], "claim"),
        ({"type": "club_create", "name": NAME}, lambda node: node.services[Clubs], "create"),
    ],
)
async def test_a_request_that_crosses_the_deletion_leaves_nothing(
    world, redis_server, push, zed, monkeypatch, request_, part, write
):
    tab, store = await world.again(zed), part(world.nodes[0])
    writing = getattr(store, write)

    async def deleted_first(*arguments):
        monkeypatch.undo()
        await tab.ask("delete_account", player=zed.id)
        return await writing(*arguments)

    monkeypatch.setattr(store, write, deleted_first)
    await zed.send(**request_)
    assert await traces(world, redis_server.client, zed.id, []) == []


async def test_a_step_that_fails_is_retried_and_nothing_counts_twice(world, ada):
    assert await ada.board("klondike-3") == []
    feature = installed(world, leaderboards)
    enter = feature.on_game_closed

    async def failing(_):
        feature.on_game_closed = enter
        raise Unavailable("cut")

    feature.on_game_closed = failing
    await world.daily(ada, 2)
    await world.advance(seconds=6)
    assert await ada.board("klondike-3") == [(1, "Ada", 2)]
    assert len((await ada.ask("profile"))["recent"]) == 1
