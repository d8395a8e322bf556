"""Several players send requests at random. Every answer is held to the rule, as in docs/fair-play.md."""

import asyncio
import json
import random
from collections import Counter
from functools import cache

import pytest

from samedeal.features.clubs.service import Clubs
from samedeal.features.deals.pool import DealPool
from samedeal.features.moderation.service import Moderation
from samedeal.features.races.store import RaceStore
from samedeal.model.calendar import Calendar
from samedeal_protocol.errors import Refusal
from tests.support.client import request_for
from tests.support.deals import layout_of

CALCULATION, RULES = {"challenge": "calculation"}, {"game": "calculation"}
LISTS = ("live", "profile", "ghosts", "duel_find")


def ranks(game):
    return ranks_of(game.header.deal, game.header.rules)


@cache
def ranks_of(deal, rules):
    return "".join(card[0] for card in deal.position(rules).piles[0])


def with_other_suits(game):
    start = game.header.deal.position(game.header.rules)
    deck = [*(pile[0] for pile in start.piles[2:6]), *reversed(start.piles[0])]
    return layout_of(
        "calculation", [card[0] + card[1].translate(str.maketrans("CDHS", "SHDC")) for card in deck]
    )


class Run:
    def __init__(self, world, players, seed, club):
        self.club = club
        self.world, self.players, self.chance = world, players, random.Random(seed)
        self.node = world.nodes[0]
        self.game_ids, self.codes, self.known = [], [], {}
        self.hidden, self.unlisted = set(), set()
        self.seeds_known = {player.id: set() for player in players}
        self.cases = Counter()
        self.unchanged = None
        """The games, while a viewer only looks."""

    async def act(self, player):
        pick, games = self.chance.choice, await self.games()
        mine = [game for game in games if game.header.owner == player.id and not game.ended]
        ended = [game.header.id for game in games if game.ended] or ["none"]
        match pick(
            [
                *("play", "daily", "again", "race", "unlist", "hide", "wait", "match", "paste", "club"),
                *["duel", "end", "move"] * 3,
            ]
        ):
            case "play":
                await self.ask(player, "play", rules=RULES)
            case "daily":
                await self.ask(player, "daily", **CALCULATION)
            case "again":
                await self.ask(player, "play", rules=RULES, deal={"game": pick(ended)})
            case "match":
                await self.node.services[DealPool].add("calculation", 1, f"match {self.chance.random()}")
                await self.ask(player, "match_play", **CALCULATION)
            case "paste" if games:
                await self.ask(player, "play", rules=RULES, deal={"layout": with_other_suits(pick(games))})
            case "club":
                await player.send(pick(["club_join", "club_leave"]), club=self.club)
            case "duel":
                await self.ask(player, "duel_start", game=pick(ended))
            case "race":
                await self.race(
                    player,
                    pick([CALCULATION, {"rules": RULES}, {"rules": RULES, "deal": {"game": pick(ended)}}]),
                )
            case "unlist":
                self.unlisted ^= {player.id}
                await player.ask("account", unlisted=player.id in self.unlisted)
            case "hide":
                await self.hide(
                    pick([game.header.id for game in games if game.header.kind == "daily"] or ended)
                )
            case "wait":
                await self.world.advance(hours=pick([0, 1, 13]))
            case step if mine:
                game = pick(mine)
                event = "resign" if step == "end" else pick(game.header.rules.legal(game.position))
                await self.ask(player, **request_for({"game": game.header.id, "seq": game.seq}, event))

    async def race(self, host, settings):
        if code := (await self.ask(host, "race_create", open_table=True, **settings)).get("race"):
            self.codes.append(code)
            guest = self.chance.choice(self.players)
            for racer in (host, guest) if "deal" in settings else ():  # Its seed is no secret yet.
                await self.ask(racer, "export", **settings["deal"])
            await self.ask(guest, "race_join", race=code)
            await self.ask(host, "race_start", race=code)
            await self.world.advance(seconds=3)
            self.game_ids += (await self.node.services[RaceStore].get(code)).race.seats.values()

    async def hide(self, game_id):
        try:
            await self.node.services[Moderation].hide(game_id)
            self.hidden.add(game_id)
        except Refusal:
            pass

    async def look(self, viewer):
        pick, games = self.chance.choice, await self.games()
        self.unchanged = games
        deals = {game.header.deal.seed for game in games if game.header.owner == viewer.id and not game.ended}
        alike = [game.header.id for game in games if game.header.deal.seed in deals]
        for game_id in (pick(self.game_ids or ["none"]), pick(alike or ["none"])):
            for kind in ("watch", "replay", "export", "duel", "ghosts", "unwatch"):
                await self.ask(viewer, kind, game=game_id)
        await self.ask_for_help(viewer, games)
        await self.ask(viewer, "watch", race=pick(self.codes or ["NONE"]))
        await self.ask(viewer, "profile", player=pick(self.players).id)
        await self.ask(viewer, "leaderboard", date=f"2027-01-0{pick('123')}", **CALCULATION)
        await self.ask(viewer, "duel_find", **CALCULATION)
        for kind in ("live", "home", "my_data", "matches"):
            await self.ask(viewer, kind)
        self.unchanged = None

    async def ask_for_help(self, viewer, games):
        """The solver says nothing of cards on which anyone can still be ranked."""
        ranked = await self.ranked_now(games)
        for game in [game for game in games if game.header.owner == viewer.id and ranks(game) in ranked][-2:]:
            subject = {"game": game.header.id}
            assert (await viewer.send("hint", seq=game.seq, **subject))["code"] == "not_allowed"
            for answer in (
                await viewer.send("review", **subject),
                await viewer.send("par", line=True, **subject),
            ):
                assert not any(
                    map(answer.get, ("lost_at", "lost_by", "blind_move", "instead", "line", "frames"))
                )
            with_bots = await viewer.send("race_create", rules=RULES, deal={"layout": with_other_suits(game)})
            assert with_bots["type"] == "error"
            self.cases["help withheld"] += 1

    async def ranked_now(self, games):
        matches = [one for player in self.players for one in (await player.ask("matches"))["matches"]]
        undecided = {match["game"] for match in matches if match["status"] in ("playing", "waiting")}
        now = self.world.clock.now()
        return {
            ranks(game)
            for game in games
            if game.header.id in undecided
            or game.header.deal.open_daily(now, Calendar())
            or (game.header.kind == "race" and not (game.ended or game.header.deal.chosen))
        }

    async def ask(self, player, /, type, **fields):
        answer = await player.send(type, **fields)
        if answer["type"] == "game" and answer["game"] not in self.game_ids:
            self.game_ids.append(answer["game"])
        games = await self.games()
        self.check_seeds(player.id, json.dumps(answer), games)
        if type in ("watch", "replay") and answer["type"] in ("game", "replay"):
            await self.check_cards(player.id, answer, games)
        if type in LISTS:
            self.check_ids(player.id, answer, games)
        return answer

    async def games(self):
        if self.unchanged is not None:
            return self.unchanged
        missing = [one for one in self.game_ids if not (self.known.get(one) and self.known[one].ended)]
        self.known.update(
            zip(missing, await asyncio.gather(*map(self.node.core.games.find, missing)), strict=True)
        )
        return list(filter(None, map(self.known.get, self.game_ids)))

    def competing_on(self, viewer, games):
        in_play = (game.header for game in games if game.header.owner == viewer and not game.ended)
        return {header.deal.seed for header in in_play if header.kind != "practice"}

    def secret_from(self, viewer, games):
        now = self.world.clock.now()
        open_dailies = {
            game.header.deal.seed for game in games if game.header.deal.open_daily(now, Calendar())
        }
        return open_dailies | self.competing_on(viewer, games)

    async def note_what_is_known(self):
        """A player is free to ask for the seed of their own ended game, so they may be told it again."""
        games = await self.games()
        for viewer, known in self.seeds_known.items():
            ended = {game.header.deal.seed for game in games if game.header.owner == viewer and game.ended}
            known |= ended - self.secret_from(viewer, games)

    def check_seeds(self, viewer, told, games):
        """Nobody learns the seed of an open daily, or of a deal that they are competing on."""
        for seed in {game.header.deal.seed for game in games} - self.seeds_known[viewer] - {None}:
            if seed in told:
                assert seed not in self.secret_from(viewer, games)
                self.seeds_known[viewer].add(seed)
                self.cases["seed given"] += 1

    async def check_cards(self, viewer, answer, games):
        """Nobody sees another's cards on such a deal or an open match, or a stranger's on an open daily."""
        game = next(game for game in games if game.header.id == answer["game"])
        header, mine = game.header, [game for game in games if game.header.owner == viewer]
        is_competing = header.deal.seed in self.competing_on(viewer, games) - {None}
        is_secret = is_competing
        if daily := header.deal.open_daily(self.world.clock.now(), Calendar()):
            attempt = next((one.header for one in mine if one.ended and one.header.daily == daily), None)
            members = (await self.node.services[Clubs].get(viewer, self.club)).members
            is_together = {viewer, header.owner} <= set(members) or (
                attempt and header.race and header.race == attempt.race
            )
            is_secret |= not (attempt and is_together)
        elif any(one.header.kind == "match" and ranks(one) == ranks(game) for one in games):
            is_secret |= ranks(game) in await self.ranked_now(
                [one for one in games if one.header.kind == "match"]
            )
        if header.owner != viewer:
            piles = answer["piles"] if answer["type"] == "game" else answer["frames"][0]["piles"]
            assert not (is_secret and piles)
            self.cases[
                "cards given" if piles else "cards closed by a lock" if is_competing else "closed"
            ] += 1

    def check_ids(self, viewer, answer, games):
        """No list leads to a hidden result, or to a game of someone who stays out of sight."""
        if answer["type"] == "ghosts":  # the viewer chose those of their own duels
            answer = [ghost for ghost in answer["ghosts"] if ghost["role"] != "duel"]
        elif answer["type"] == "profile" and answer["player"]["id"] == viewer:
            answer = {**answer, "duels": [duel for duel in answer["duels"] if duel["ghost"] in self.hidden]}
        for header in (game.header for game in games if game.header.owner != viewer):
            if header.id in self.hidden or header.owner in self.unlisted:
                assert header.id not in json.dumps(answer)
                self.cases["id withheld"] += 1


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize("seed", range(3))
async def test_no_sequence_of_requests_gets_round_the_rule(world, ada, bob, eve, seed):
    club = (await (await world.player()).ask("club_create", name="Family"))["club"]
    run = Run(world, [ada, bob, eve], seed, club)
    for _ in range(70):
        await run.act(run.chance.choice(run.players))
        await run.note_what_is_known()
        await run.look(run.chance.choice(run.players))
    assert run.cases.keys() >= {
        "seed given",
        "cards given",
        "cards closed by a lock",
        "id withheld",
        "help withheld",
    }
