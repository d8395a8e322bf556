"""Whoever is dealt cards is shown them, or shown the way to them."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from samedeal.features.events.store import EventStore
from samedeal.features.races.seats import Seats
from tests.browser.person import LAPTOP
from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.proxy import Proxy

pytestmark = pytest.mark.any_pace
FIRST_MOVE = SEEDS["klondike-3"]["line"].split()[0]
WAYS_TO_CARDS = """() => [
    document.querySelector('.playing .table[data-status=playing], .countdown span') && location.pathname,
    ...[...document.querySelectorAll('#news a')].map((link) => link.pathname),
]"""


async def seats_of(world, player):
    return [state.race for state in await world.nodes[0].services[Seats].unfinished(player.id)]


async def start_matched_race(world, *players):
    async def are_seated_together():
        # The clock must not jump before their pages are known to be there, or they lose their seats.
        seats = world.nodes[0].services[Seats]
        found = [
            {
                state.race.code
                for state in await seats.unfinished(one.id)
                if state.race.is_matching and state.is_connected(one.id)
            }
            for one in players
        ]
        return set.intersection(*found)

    (code,) = await eventually(are_seated_together)
    await world.advance(seconds=4)
    await world.advance(seconds=3)
    return code


async def test_the_next_match_is_not_mistaken_for_the_last(people, world, ada, bob, eve):
    await world.stock()
    person = await people.open("/match/klondike-3", player=ada)
    await person.sees("Looking for rivals")
    await bob.ask("quick_match", challenge="klondike-3")
    old = await start_matched_race(world, ada, bob)
    await person.reaches(0)
    await person.end_game()
    await person.press("Next race")
    await person.sees("Looking for rivals")

    await bob.do(await bob.pushed("game", race=old), FIRST_MOVE)
    await eve.ask("quick_match", challenge="klondike-3")
    await person.sees("Rival found")
    new = await start_matched_race(world, ada, eve)
    await person.reaches(0)
    assert person.path == f"/race/{new}"


async def test_two_browsers_play_three_quick_matches_in_a_row(people, world, ada, bob):
    await world.stock()
    both = [await people.open("/match/klondike-3", player=player) for player in (ada, bob)]
    codes = []
    for _ in range(3):
        codes.append(await start_matched_race(world, ada, bob))
        for person in both:
            await person.reaches(0)
            assert person.path == f"/race/{codes[-1]}"
            await person.play(FIRST_MOVE)
        await both[0].end_game()
        await both[0].press("Next race")
        await both[0].sees("Looking for rivals")
        await both[1].end_game()
        await both[1].press("Next rated race")
    assert len(set(codes)) == 3


async def test_a_search_that_is_left_before_its_answer_gives_the_seat_up(people, world, ada):
    await world.stock()
    async with Proxy(world.nodes[0].port) as line:
        person = await people.open("/match/klondike-3", player=ada, url=f"http://127.0.0.1:{line.port}")
        await person.press("Cancel")
        await person.sees("the same deal for everyone")
        await person.open_section("/play")
        await person.sees("Quick match")
        line.flowing.clear()
        await person.press("Quick match: Draw 3")
        await person.page.go_back()
        line.flowing.set()
        await person.sees("Play solo")

        async def has_none():
            return not await seats_of(world, ada)

        await eventually(has_none)


async def test_a_seated_player_who_is_only_watching_is_taken_to_the_table(people, world, ada, bob):
    code = await world.lobby(ada, bob)
    person = await people.open(f"/race/{code}/watch", player=bob)
    await person.sees("2 players")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await person.reaches(0)


async def test_at_home_one_is_told_of_being_removed_and_let_back_in(people, world, ada, bob):
    person = await people.open("/", player=bob)
    await person.sees("the same deal for everyone")
    code = await world.lobby(ada, bob)  # The seat is taken on another device.
    await person.sees("Waiting to start")
    await ada.ask("race_kick", race=code, player=bob.id)
    await person.sees("The host has removed you from the race.")
    await expect(person.page.get_by_text("Waiting to start")).to_have_count(0)
    await ada.ask("race_readmit", race=code, player=bob.id)
    await person.press("Take a seat")
    await ada.pushed("race", lambda race: race["version"] > 4 and len(race["players"]) == 2)
    await person.sees("Waiting for Ada to start")


class Walk:
    """A host with no browser runs lobbies and an event, while people wander among them."""

    def __init__(self, world, host, seed):
        self.world, self.host, self.chance = world, host, random.Random(seed)
        self.dealt = set()

    async def begin(self):
        await self.world.stock(deals=50)
        self.event = await self.world.event(self.host, rounds=20, break_s=None, time_limit_s=60)
        self.lobby = await self.world.lobby(self.host, time_limit_s=60)

    async def step(self, player, person):
        link = self.chance.choice(
            ["/", "/me", "/tv", f"/race/{self.lobby}/watch", f"/event/{self.event}", "/daily/freecell"]
            + [f"/race/{self.lobby}", "/match/klondike-3"] * 3
        )
        steps = [
            *[lambda: self.follow(person, link)] * 5,
            person.page.reload,
            lambda: self.end_games(player),
            lambda: player.send("event_join", event=self.event),
            lambda: self.host.send("race_kick", race=self.lobby, player=player.id),
            lambda: self.host.send("race_readmit", race=self.lobby, player=player.id),
            lambda: self.host.send("event_start", event=self.event),
            self.start_race,
            *[lambda: self.world.advance(seconds=4)] * 3,
            lambda: self.world.advance(seconds=self.chance.choice([20, 700])),
        ]
        await self.chance.choice(steps)()

    async def follow(self, person, link):
        """As a tap on a link does, with no wait for the screen."""
        await person.page.evaluate(
            "(link) => { history.pushState(null, '', link); dispatchEvent(new PopStateEvent('popstate')); }",
            link,
        )

    async def start_race(self):
        await self.host.ask("race_start", race=self.lobby)
        self.lobby = await self.world.lobby(self.host, time_limit_s=60)

    async def end_games(self, player):
        for game in (await self.open_games(player)).values():
            await self.world.nodes[0].core.games.resign(game.header.id)

    async def open_games(self, player):
        """By the link of their table."""
        node = self.world.nodes[0]
        event = (await node.services[EventStore].get(self.event)).event
        ids = {f"/race/{race.code}": race.seats[player.id] for race in await seats_of(self.world, player)}
        ids[f"/event/{self.event}"] = event.game_of(player.id, event.round)
        games = {link: await node.core.games.find(game_id) for link, game_id in ids.items()}
        return {link: game for link, game in games.items() if game and not game.ended}

    async def check(self, player, person):
        async def is_shown_the_way():
            games, ways = await self.open_games(player), set(await person.page.evaluate(WAYS_TO_CARDS))
            seats = await seats_of(self.world, player)
            about_to = {f"/race/{race.code}" for race in seats if race.status == "countdown"}
            searches_unseen = any(race.is_matching for race in seats) and not person.path.startswith(
                "/match/"
            )
            self.dealt.update(game.header.id for game in games.values())
            return not searches_unseen and (not games or ways & (games.keys() | about_to))

        try:
            await eventually(is_shown_the_way)
        except TimeoutError:
            shown = await person.page.locator("body").inner_text()
            pytest.fail(
                f"{player.name} has {list(await self.open_games(player))}; {person.path} shows {shown}"
            )


@pytest.mark.parametrize("seed", [2, 7, 11])
async def test_a_random_walk_never_leaves_anyone_s_cards_unseen(people, world, seed):
    players = [await world.player(name) for name in ("Ada", "Bob", "Eve")]
    walkers = [(player, await people.open("/", LAPTOP, player)) for player in players]
    walk = Walk(world, await world.player("Host"), seed)
    await walk.begin()
    for _ in range(120):
        await walk.step(*walk.chance.choice(walkers))
        await asyncio.gather(*(walk.check(*walker) for walker in walkers))
    assert len(walk.dealt) >= 3
