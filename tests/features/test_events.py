import asyncio
import datetime

import pytest

from samedeal.core.players.careers import CareerStore
from samedeal.features.events import entries, rounds
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.store import EventStore
from samedeal.features.moderation.service import Moderation
from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.process import get

LINE = SEEDS["klondike-3"]["line"]
RULES = {"game": "klondike", "draw": 3}


def ms(moment):
    return int(datetime.datetime.fromisoformat(moment).timestamp() * 1000)


def rows(page):
    return [(row["rank"], row["player"]["name"], row["points"], row["places"]) for row in page["standings"]]


async def when(viewer, code, condition):
    async def page():
        found = await viewer.ask("event", event=code)
        return condition(found) and found

    return await eventually(page)


async def after_round(viewer, code, number=1):
    return await when(viewer, code, lambda page: page["round"] == number and not page["live"])


async def play_round(world, owner, code, homes):
    games = await world.round(owner, code, *homes)
    world.clock.ms += 10_000
    for (player, home), game in zip(homes.items(), games, strict=True):
        await player.reach(game, LINE, home)
    return await after_round(owner, code, games[0]["round"])


@pytest.fixture
async def owner(world):
    return await world.player("Olga")


async def test_an_event_runs_by_itself_on_two_nodes_with_its_owner_gone(world, owner, ada):
    bob = await world.player("Bob", await world.add_node())
    code = await world.event(owner, ada, bob, starts_at=world.clock.ms + 3_600_000, break_s=30)
    made = await owner.ask("event", event=f" {code.lower()} ")
    assert (made["status"], made["owner"], made["me"], made["total"]) == ("scheduled", owner.id, None, 2)
    await owner.close()

    await world.advance(hours=1)
    adas, bobs = [await player.pushed("game", event=code, round=1) for player in (ada, bob)]
    assert adas["piles"] == bobs["piles"]
    assert (adas["kind"], adas["winnable"], "seed" in adas) == ("event", True, False)
    world.clock.ms += 10_000
    await ada.reach(adas, LINE, 3)
    await bob.reach(bobs, LINE, 2)
    between = await bob.pushed("event", lambda page: page["round"] == 1 and not page["live"])
    assert rows(between) == [(1, "Ada", 100, [1]), (2, "Bob", 79, [2])]
    assert (between["me"]["rank"], between["next_round_at"]) == (2, world.clock.ms + 30_000)

    await world.advance(seconds=30)
    adas, bobs = [await player.pushed("game", event=code, round=2) for player in (ada, bob)]
    world.clock.ms += 10_000
    await ada.reach(adas, LINE, 2)
    await bob.reach(bobs, LINE, 4)
    final = await ada.pushed("event", status="finished")
    assert rows(final) == [(1, "Bob", 179, [2, 1]), (2, "Ada", 179, [1, 2])], "more cards home split a tie"
    career = await world.nodes[0].services[CareerStore].get(ada.id)
    assert career.tallies["race"]["klondike-3"].played == 2


async def test_the_time_limit_ends_a_round_and_no_move_gives_no_place(world, owner, ada, bob):
    code = await world.event(owner, ada, bob, rounds=1, time_limit_s=60)
    adas, _ = await world.round(owner, code, ada, bob)
    world.clock.ms += 10_000
    await ada.do(adas, " ".join(LINE.split()[:12]))
    await world.advance(seconds=50)
    assert rows(await after_round(ada, code)) == [(1, "Ada", 100, [1]), (2, "Bob", 0, [None])]
    await ada.pushed("game", game=adas["game"], status="lost")


async def test_nobody_waits_for_the_absent_but_a_reload_is_no_absence(world, owner, ada, bob, eve):
    code = await world.event(owner, ada, bob, eve)
    await eve.close()
    await eventually(lambda: len(world.nodes[0].core.hub.feed(rounds.event_key(code)).followers) == 2)
    await world.advance(seconds=20)
    adas, bobs = await world.round(owner, code, ada, bob)
    await bob.close()
    await ada.reach(adas, LINE, 1)
    await world.advance(seconds=5)
    bob = await world.again(bob)
    assert (await bob.pushed("game", event=code))["game"] == bobs["game"]
    assert (await owner.ask("event", event=code))["live"]["playing"] == 1
    await bob.close()
    await eventually(lambda: len(world.nodes[0].core.hub.feed(rounds.event_key(code)).followers) == 1)
    await world.advance(seconds=20)
    assert rows(await after_round(ada, code))[0] == (1, "Ada", 100, [1])


async def test_nobody_is_absent_for_time_in_which_no_node_looked(world, owner, ada, bob):
    code = await world.event(owner, ada, bob)
    adas, bobs = await world.round(owner, code, ada, bob)
    world.clock.ms += 60_000
    await ada.reach(adas, LINE, 1)
    await world.nodes[0].services[EventLifecycle].advance(code)
    assert (await bob.reach(bobs, LINE, 2))["home"] == 2


async def test_a_latecomer_gets_the_time_that_is_left(world, owner, ada, bob, eve):
    code = await world.event(owner, ada)
    (adas,) = await world.round(owner, code, ada)
    world.clock.ms += 100_000
    joined = await bob.ask("event_join", event=code)
    bobs = await bob.pushed("game", event=code)
    assert (bobs["game"], bobs["piles"], bobs["elapsed_ms"]) == (joined["me"]["game"], adas["piles"], 100_000)
    assert joined["live"]["ends_at"] == world.clock.ms + 500_000
    await owner.ask("event_end_round", event=code)
    await world.round(owner, code, ada)
    for player, request in ((eve, "event_join"), (bob, "event_leave")):
        assert await player.refused(request, event=code) == "last_round_begun"
    assert (await bob.ask("event_join", event=code))["total"] == 2, "a join that is sent again"


async def test_two_tabs_and_double_taps_make_one_entry_one_game_and_one_round(world, owner, ada):
    tab = await world.again(ada, await world.add_node())
    code = await world.event(owner, rounds=3)
    await asyncio.gather(*(one.ask("event_join", event=code) for one in (ada, tab, ada)))
    await owner.ask("event_start", event=code)
    one, other = await world.round(owner, code, ada, tab)
    assert one["game"] == other["game"]
    await owner.ask("event_end_round", event=code, round=1)
    await owner.ask("event_start", event=code, round=1)
    await world.advance(seconds=5)
    page = await after_round(owner, code)
    assert (page["total"], page["round"]) == (1, 1)
    plan = {"name": "Once", "rules": RULES, "rounds": 1, "key": "the same key"}
    assert len({(await owner.ask("event_create", **plan))["event"] for _ in range(2)}) == 1


async def test_a_device_that_was_open_before_the_join_is_dealt_in_even_after_an_unwatch(world, owner, ada):
    phone = await world.again(ada, await world.add_node())
    code = await world.event(owner, ada)
    await ada.close()
    await phone.pushed("event", event=code)
    for request in ("watch", "unwatch"):
        await phone.ask(request, event=code)
    (game,) = await world.round(owner, code, phone)
    assert game["owner"] == ada.id


async def test_nobody_waits_for_an_entrant_s_big_screen_or_for_one_who_has_left_the_club(
    world, owner, ada, bob
):
    club = (await owner.ask("club_create", name="Office"))["club"]
    for member in (ada, bob):
        await member.ask("club_join", club=club)
    code = await world.event(owner, owner, ada, bob, club=club)
    await owner.ask("watch", event=code, screen=True)
    await owner.ask("club_remove", club=club, player=bob.id)
    await world.advance(seconds=20)
    (game,) = await world.round(owner, code, ada)
    await bob.pushed("event", lambda page: page["me"].get("left"))
    await ada.reach(game, LINE, 1)
    await after_round(ada, code)
    assert not [push for push in owner.pushes + bob.pushes if push["type"] == "game"]


async def test_a_repeat_outlasts_an_owner_who_is_away_or_deleted(world, owner, ada):
    start = world.clock.ms + 60_000
    code = await world.event(owner, ada, break_s=None, repeat="daily", starts_at=start)
    await play_round(world, owner, code, {ada: 1})
    await world.advance(hours=23, minutes=1)
    await world.advance(seconds=10)
    await owner.ask("delete_account", player=owner.id)
    page = await ada.ask("event", event=code)
    assert (page["edition"], page["starts_at"], page["owner"]) == (2, start + 86_400_000, ada.id)


async def test_a_club_s_owner_can_cancel_a_member_s_event(world, owner, ada, bob):
    club = (await owner.ask("club_create", name="Office"))["club"]
    for member in (ada, bob):
        await member.ask("club_join", club=club)
    code = await world.event(ada, club=club)
    assert await bob.refused("event_cancel", event=code) == "event_owner_only"
    assert (await owner.ask("event_cancel", event=code))["status"] == "cancelled"


async def test_an_edit_does_not_stop_a_countdown(world, owner, ada):
    code = await world.event(owner, ada)
    await play_round(world, owner, code, {ada: 1})
    await owner.ask("event_start", event=code)
    assert (await owner.ask("event_edit", event=code, break_s=None))["next_round_at"]


async def test_the_deal_is_secret_until_the_round_ends(world, owner, ada, bob, eve):
    code = await world.event(owner, ada, bob)
    await eve.ask("watch", event=code)
    adas, bobs = await world.round(owner, code, ada, bob)
    await ada.reach(adas, LINE, 2)
    for viewer in (eve, owner, ada):
        assert (await viewer.ask("watch", game=bobs["game"]))["piles"] is None
    for viewer in (eve, ada):
        for request in ("export", "review", "duel_start"):
            await viewer.refused(request, game=adas["game"])
        await viewer.refused("play", rules=RULES, deal={"game": adas["game"]})
    await bob.refused("hint", game=bobs["game"], seq=0)
    assert (await eve.ask("live"))["games"] == []
    assert SEEDS["klondike-3"]["seed"] not in str([one.received for one in (owner, ada, bob, eve)])

    await bob.do(bobs, "resign")
    await after_round(eve, code)
    assert (await eve.ask("watch", game=adas["game"]))["seed"].strip() == SEEDS["klondike-3"]["seed"]


async def test_only_the_owner_runs_it_and_can_hand_over(world, owner, ada, bob):
    code = await world.event(owner, ada)
    for request in ("event_start", "event_end_round", "event_pause", "event_cancel", "event_edit"):
        assert await ada.refused(request, event=code) == "event_owner_only"
    for request in ("event_remove", "event_readmit", "event_hand_over"):
        assert await ada.refused(request, event=code, player=ada.id) == "event_owner_only"
    assert await owner.refused("event_hand_over", event=code, player=bob.id) == "player_not_entered"
    for _ in range(2):
        assert (await owner.ask("event_hand_over", event=code, player=ada.id))["owner_name"] == "Ada"
    assert await owner.refused("event_start", event=code) == "event_owner_only"
    assert (await ada.ask("event_cancel", event=code))["status"] == "cancelled"
    assert await bob.refused("event_join", event=code) == "event_over"


async def test_editing_and_pausing(world, owner, ada):
    code = await world.event(owner, ada, starts_at=world.clock.ms + 60_000)
    later = world.clock.ms + 600_000
    edited = await owner.ask("event_edit", event=code, name="Cup", rounds=3, starts_at=later)
    assert (edited["name"], edited["rounds"], edited["break_s"]) == ("Cup", 3, 60)
    await world.advance(minutes=2)
    assert (await ada.ask("event", event=code))["status"] == "scheduled"

    await play_round(world, owner, code, {ada: 1})
    assert await owner.refused("event_edit", event=code, rules={"game": "calculation"}) == "event_has_begun"
    assert (await owner.ask("event_pause", event=code))["next_round_at"] is None
    await world.advance(hours=1)
    going_on = await owner.ask("event_pause", event=code, paused=False)
    assert (going_on["round"], going_on["next_round_at"]) == (1, world.clock.ms + 60_000)
    assert (await owner.ask("event_edit", event=code, rounds=1))["status"] == "finished"


async def test_removal_ends_the_game_and_readmission_brings_the_points_back(world, owner, ada, bob):
    code = await world.event(owner, ada, bob, rounds=3, break_s=None)
    assert (await play_round(world, owner, code, {ada: 2, bob: 1}))["next_round_at"] is None
    adas, _ = await world.round(owner, code, ada, bob)
    removed = await owner.ask("event_remove", event=code, player=ada.id)
    assert (rows(removed), removed["removed"]) == ([(1, "Bob", 100, [1])], [{"id": ada.id, "name": "Ada"}])
    await ada.pushed("game", game=adas["game"], status="lost")
    assert await ada.refused("event_join", event=code) == "removed_from_event"
    assert (await ada.ask("event", event=code))["barred"] == "removed"
    assert rows(await owner.ask("event_readmit", event=code, player=ada.id))[0] == (1, "Ada", 100, [1])


async def test_leaving_keeps_the_points_and_cancelling_ends_the_games(world, owner, ada, bob, eve):
    code = await world.event(owner, ada, bob, eve, rounds=3)
    assert (await eve.ask("event_leave", event=code))["total"] == 2
    await play_round(world, owner, code, {ada: 2, bob: 1})
    assert (await ada.ask("event_leave", event=code))["me"]["left"]
    (bobs,) = await world.round(owner, code, bob)
    cancelled = await owner.ask("event_cancel", event=code)
    assert (cancelled["status"], rows(cancelled)[0][:3]) == ("cancelled", (1, "Ada", 100))
    await bob.pushed("game", game=bobs["game"], status="lost")
    assert not [push for push in ada.pushes if push["type"] == "game" and push["round"] == 2]


async def test_the_pace_check_bans_bots_renaming_and_deletion_apply(world, owner, ada, bob, eve):
    moderation = world.nodes[0].services[Moderation]
    bot = await (await world.connect()).hello(name="Robo", bot=True)
    code = await world.event(owner, ada, bob, eve, bot, rounds=1)
    games = await world.round(owner, code, ada, bob, eve, bot)
    for player, game, home in zip((ada, bob, eve, bot), games, (52, 2, 1, 3), strict=True):
        await player.reach(game, LINE, home)
        world.clock.ms += 3000
    page = await after_round(ada, code)
    assert [row[1:3] for row in rows(page)] == [("Bob", 100), ("Eve", 79), ("Ada", 0), ("Robo", 0)]
    assert (page["me"]["too_fast"], page["standings"][3]["declared_bot"]) == ([1], True)

    await moderation.approve(games[0]["game"])
    await moderation.ban(bob.id)
    await eve.ask("rename", name="Evelyn")
    assert [row[1:3] for row in rows(await ada.ask("event", event=code))[:2]] == [
        ("Ada", 100),
        ("Evelyn", 79),
    ]
    assert (await ada.ask("my_data"))["events"][0]["me"]["points"] == 100
    await ada.ask("delete_account", player=ada.id)
    assert [row[1:3] for row in rows(await eve.ask("event", event=code))] == [("Evelyn", 100), ("Robo", 0)]
    assert await bob.refused("event_create", name="Mine", rules=RULES, rounds=1) == "banned"


async def test_a_deleted_owner_s_event_passes_to_the_first_entrant_or_is_cancelled(world, owner, ada, bob):
    entered, empty = await world.event(owner, ada, bob), await world.event(owner)
    await owner.ask("delete_account", player=owner.id)
    assert (await bob.ask("event", event=entered))["owner"] == ada.id
    assert (await bob.ask("event", event=empty))["status"] == "cancelled"


async def test_a_weekly_event_keeps_its_link_its_wall_clock_and_its_winners(world, owner, ada, bob):
    world.clock.set("2027-03-12T15:59:00-08:00")
    start = {"starts_at": ms("2027-03-12T16:00-08:00"), "time_zone": "america/los angeles"}
    code = await world.event(owner, ada, bob, rounds=1, repeat="Weekly", **start)
    await play_round(world, owner, code, {ada: 1, bob: 2})
    await world.advance(seconds=10)
    second = await when(ada, code, lambda page: page["edition"] == 2)
    assert (second["status"], second["total"], second["me"]) == ("scheduled", 0, None)
    assert second["starts_at"] == ms("2027-03-19T16:00-07:00"), "the clocks have gone forward"
    assert [past["winners"] for past in second["past"]] == [[{"id": bob.id, "name": "Bob"}]]
    assert rows(await ada.ask("event", event=code, edition=1))[1] == (2, "Ada", 79, [2])

    await ada.ask("event_join", event=code)
    world.clock.set("2027-03-19T15:59:00-07:00")
    await world.advance()  # Its deal is made now.
    await world.advance(minutes=1)
    await ada.pushed("game", event=code, status="playing", elapsed_ms=0, seq=0)


async def test_a_club_s_event_is_for_its_members_and_on_its_page(world, owner, ada, eve):
    club = (await owner.ask("club_create", name="Office"))["club"]
    await ada.ask("club_join", club=club)
    code = await world.event(owner, ada, club=club, rounds=1)
    assert await eve.refused("event_join", event=code) == "event_for_club"
    assert await eve.refused("event_create", name="Ours", rules=RULES, rounds=1, club=club) == "members_only"
    seen = await eve.ask("event", event=code)
    assert (seen["club_name"], club in str(seen)) == ("Office", False)
    await play_round(world, owner, code, {ada: 1})
    coming = await world.event(owner, club=club)
    listed = (await ada.ask("events", club=club))["events"]
    assert [(one["event"], len(one["winners"])) for one in listed] == [(coming, 0), (code, 1)]


async def test_home_lists_my_events_and_the_featured(world, owner, ada, eve):
    mine, featured = await world.event(owner, ada), await world.event(owner)
    await world.nodes[0].services[EventStore].set_featured(featured, True)

    async def listed(player):
        return {one["event"]: one["featured"] for one in (await player.ask("events"))["events"]}

    assert await listed(eve) == {featured: True}
    assert await listed(ada) == await listed(owner) == {mine: False, featured: True}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"starts_at": 1_800_000_000}, "start_has_passed"),
        ({"starts_at": ms("2028-01-03T00:00Z")}, "start_too_far"),
        ({"repeat": "daily"}, "repeat_needs_start"),
        ({"time_zone": "../etc/passwd"}, "invalid_time_zone"),
        ({"name": "x" * 61}, "name_length"),
    ],
)
async def test_a_plan_that_cannot_be_is_refused(owner, fields, reason):
    plan = {"name": "Cup", "rules": RULES, "rounds": 1} | fields
    assert await owner.refused("event_create", **plan) == reason


async def test_the_limits_hold_for_requests_that_come_together(world, monkeypatch):
    node = await world.add_node(events_per_player=2, events_per_hour=3, entries_per_player=1)
    ada, bob, *others = [await world.player(node=node) for _ in range(6)]
    plan = {"name": "Cup", "rules": RULES, "rounds": 1}
    one, two = [(await ada.ask("event_create", **plan))["event"] for _ in range(2)]
    assert await ada.refused("event_create", **plan) == "event_limit"
    await bob.ask("event_create", **plan)
    assert await bob.refused("event_create", **plan) == "too_many_events"
    await bob.ask("event_join", event=one)
    assert await bob.refused("event_join", event=two) == "entry_limit"

    monkeypatch.setattr(entries, "MAX_ENTRANTS", 2)
    answers = await asyncio.gather(*(other.send("event_join", event=two) for other in others))
    assert sorted(answer.get("reason", "") for answer in answers) == ["", "", "event_full", "event_full"]


@pytest.mark.usefixtures("compiled_solver")
async def test_with_no_deal_in_stock_each_round_gets_a_fresh_one_that_was_won(world, owner, ada):
    code = (await owner.ask("event_create", name="Cup", rules={"game": "calculation"}, rounds=2))["event"]
    await ada.ask("event_join", event=code)
    seeds = set()
    for number in (1, 2):
        (game,) = await world.round(owner, code, ada)
        await ada.do(game, "resign")
        await ada.pushed("event", round=number, live=None, **({"status": "finished"} if number == 2 else {}))
        assert game["difficulty"]
        seeds.add((await ada.ask("watch", game=game["game"]))["seed"])
    assert len(seeds) == 2


WEEK_MS = 7 * 86_400_000


async def weekly(world, owner, *entrants):
    starts_at = world.clock.ms + 3_600_000
    return await world.event(owner, *entrants, rounds=3, repeat="weekly", starts_at=starts_at), starts_at


@pytest.mark.parametrize(("only_this", "later_by_ms", "rounds"), [(True, 0, 3), (False, 1_800_000, 1)])
async def test_an_edit_is_for_this_edition_or_for_all(world, owner, ada, only_this, later_by_ms, rounds):
    code, starts_at = await weekly(world, owner, ada)
    await owner.ask("event_edit", event=code, starts_at=starts_at + 1_800_000, rounds=1, only_this=only_this)
    calendar = (await get(f"{world.nodes[0].url}/event/{code}/calendar.ics"))[2]
    assert (b"RECURRENCE-ID" in calendar) == only_this
    await play_round(world, owner, code, {ada: 1})
    await world.advance(hours=2)
    following = await ada.ask("event", event=code)
    assert (following["edition"], following["rounds"]) == (2, rounds)
    assert following["starts_at"] == starts_at + WEEK_MS + later_by_ms


async def test_a_week_is_skipped_once_however_often_it_is_asked(world, owner, ada):
    code, starts_at = await weekly(world, owner, ada)
    for _ in range(2):
        skipped = await owner.ask("event_skip", event=code, starts_at=starts_at)
    assert (skipped["starts_at"], skipped["total"]) == (starts_at + WEEK_MS, 1)
    assert (
        await owner.refused("event_skip", event=await world.event(owner), starts_at=0)
        == "event_does_not_repeat"
    )


async def test_finishing_now_keeps_the_open_round_and_the_later_editions_rounds(world, owner, ada, bob):
    code, _ = await weekly(world, owner, ada, bob)
    assert await owner.refused("event_finish", event=code) == "event_not_begun"
    adas, _ = await world.round(owner, code, ada, bob)
    await ada.do(adas, "s-w")
    finished = await owner.ask("event_finish", event=code)
    assert (finished["status"], rows(finished)[0]) == ("finished", (1, "Ada", 100, [1]))
    await world.advance(seconds=10)
    assert (await ada.ask("event", event=code))["rounds"] == 3


@pytest.mark.parametrize(("verb", "winner", "hidden"), [("approve", "Ada", []), ("hide", "Bob", [1])])
async def test_a_held_round_is_provisional_until_its_ruling_reaches_every_screen(
    world, owner, ada, bob, verb, winner, hidden
):
    await world.stop_node(world.nodes[0])
    await world.add_node(least_move_ms=250)
    owner, ada, bob = [await world.again(one) for one in (owner, ada, bob)]
    code = await world.event(owner, ada, bob, rounds=1)
    await owner.ask("watch", event=code, screen=True)
    adas, bobs = await world.round(owner, code, ada, bob)
    await ada.do(adas, LINE)
    await bob.reach(bobs, LINE, 1)
    await owner.pushed("event", status="finished", provisional=True)
    await getattr(world.nodes[0].services[Moderation], verb)(adas["game"])
    screen = await owner.pushed("event", status="finished", provisional=False)
    mine = (await ada.ask("event", event=code))["me"]
    assert (screen["standings"][0]["player"]["name"], mine["too_fast"], mine["hidden"]) == (
        winner,
        [],
        hidden,
    )


async def test_what_was_changed_for_one_time_can_be_saved_for_every_time(world, owner):
    code, starts_at = await weekly(world, owner)
    form = {"event": code, "name": "Late cup", "rounds": 1, "starts_at": starts_at + 1_800_000}
    assert (await owner.ask("event_edit", **form, repeat=None, only_this=True))["repeat"] == "weekly"
    await owner.ask("event_edit", **form)
    following = await owner.ask("event_skip", event=code, starts_at=form["starts_at"])
    assert following.items() >= (form | {"starts_at": form["starts_at"] + WEEK_MS}).items()
