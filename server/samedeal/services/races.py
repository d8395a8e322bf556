"""What players do with a race: create, join, start, leave, kick, end and play again."""

import asyncio
from dataclasses import replace

from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.header import Deal
from samedeal.model.ids import new_bot_id, new_game_id, new_race_code
from samedeal.model.options import rules_for
from samedeal.model.race import Race, RaceState
from samedeal.services.base import Service
from samedeal.services.dealing import Dealing
from samedeal.services.play import Play
from samedeal.services.referee import Referee
from samedeal.store import keys
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName, Emoji, Strength
from samedeal_protocol.options import DealChoice
from samedeal_protocol.requests import RaceCreate

_SEATING_MS = 60_000
_ALREADY_BEGUN = "You have already begun this daily, so you cannot race on it."


class Races(Service):
    def __init__(self, referee: Referee, dealing: Dealing, play: Play) -> None:
        super().__init__(play)
        self._referee = referee
        self._dealing = dealing
        self._play = play

    async def create(self, player: str, request: RaceCreate) -> RaceState:
        if request.challenge:
            if await self._has_begun(player, request.challenge):
                raise Refusal("not_allowed", _ALREADY_BEGUN)
            rules, deal = CHALLENGES[request.challenge], Deal()  # the day is settled at the start
        else:
            assert request.rules is not None
            rules = rules_for(request.rules, default_undo="safe")
            deal = await self._dealing.deal_for(player, rules, request.deal or DealChoice())
            if deal.daily:
                raise Refusal(
                    "not_allowed", "That deal is a daily that is still open. It cannot be raced yet."
                )
        open_table = request.open_table and not request.challenge
        code, now = new_race_code(), self.clock.now()
        race = Race(code, rules, deal, request.time_limit_s, open_table, now, request.challenge)
        await self.note_seat(player, code)
        await self.store.races.write(race.seating(player, new_game_id(code)), revision=0)
        return await self._referee.race(code)

    async def join(self, player: str, code: str) -> RaceState:
        """Seats the player if they may have a seat. Otherwise the race is theirs to watch."""
        state = await self._referee.race(code)
        race = state.race
        if player in race.seats or race.status != "lobby" or race.ladder:
            return state
        if race.challenge and await self._has_begun(player, race.challenge):
            return state
        await self.note_seat(player, code)
        game_id = new_game_id(code)
        return await self._referee.change(code, lambda race: race.seating(player, game_id))

    async def start(self, player: str, code: str) -> RaceState:
        race = (await self._referee.race(code)).race
        race.check_host(player, "start the race")
        deal, begun = race.deal, []
        if race.challenge and race.status == "lobby":
            deal = await self._dealing.dealer.daily_deal(Daily.at(race.challenge, self.clock.now()))
            begun = [seated for seated in race.seats if await self._has_begun(seated, race.challenge)]
        if player in begun:
            await self._unseat(player, code)
            raise Refusal("not_allowed", _ALREADY_BEGUN)

        def starting(race: Race) -> Race:
            race.check_host(player, "start the race")
            if race.status != "lobby":
                return race
            return replace(race.without(*begun), deal=deal).counting_down(self.clock.now())

        state = await self._referee.change(code, starting)
        if state.race.previous:
            await self.store.races.note_rematch_started(state.race.previous)
        return state

    async def leave(self, player: str, code: str) -> RaceState:
        state = await self._referee.race(code)
        if not state.has_ended(player):
            state = await self._unseat(player, code)
        if state.race.status == "running" and player in state.race.seats:
            await self._play.resign(state.race.seats[player])
            playing = [
                seated for seated in state.race.seats if seated != player and not state.has_ended(seated)
            ]
            successor = next((seated for seated in playing if seated not in state.race.bots), player)
            state = await self._referee.change(
                code, lambda race: replace(race, host=successor) if race.host == player else race
            )
        await self.store.players.note_closed(player, "race", code)
        return state

    async def leave_lobby(self, player: str, code: str) -> RaceState:
        """Does nothing once the countdown has begun, so that a late cancel is not a lost race."""
        return await self._referee.change(
            code, lambda race: race.without(player) if race.status == "lobby" else race
        )

    async def add_bot(self, player: str, code: str, strength: Strength) -> RaceState:
        bot, game_id, limit = new_bot_id(strength), new_game_id(code), self.settings.bots_per_race

        def adding(race: Race) -> Race:
            race.check_host(player, "add a bot")
            if len(race.bots) >= limit and bot not in race.bots:
                raise Refusal("not_allowed", f"A race can have {limit} bots.")
            return race.seating_bot(bot, game_id, strength)

        return await self._referee.change(code, adding)

    async def kick(self, player: str, code: str, kicked: str) -> RaceState:
        def kicking(race: Race) -> Race:
            race.check_host(player, "remove a player")
            return race.kicking(kicked)

        return await self._referee.change(code, kicking)

    async def end(self, player: str, code: str) -> RaceState:
        def ending(race: Race) -> Race:
            race.check_host(player, "end the race")
            if not race.dealt:
                raise Refusal("not_allowed", "The race has not started yet. You can leave it instead.")
            assert race.ends_at is not None
            return (
                race
                if race.status == "finished"
                else replace(race, ends_at=min(race.ends_at, self.clock.now()))
            )

        return await self._referee.change(code, ending)

    async def rematch(self, player: str, code: str) -> RaceState:
        proposed = new_race_code()

        def naming_rematch(race: Race) -> Race:
            if player not in race.seats:
                raise Refusal("not_allowed", "Only this race's players can ask for a rematch.")
            if race.status != "finished":
                raise Refusal("not_allowed", "The race is not over yet.")
            return replace(race, rematch=race.rematch or proposed)

        finished = (await self._referee.change(code, naming_rematch)).race
        assert finished.rematch is not None
        if not await self.store.races.exists(finished.rematch):
            alike = DealChoice(winnable=finished.deal.winnable, difficulty=finished.deal.difficulty)
            lobby = finished.following(
                await self._dealing.deal_for(player, finished.rules, alike), self.clock.now()
            )
            await self.store.races.write(lobby, revision=0)  # only the first to ask makes it
        return await self.join(player, finished.rematch)

    async def react(self, player: str, code: str, emoji: Emoji) -> None:
        if player not in (await self._referee.race(code)).race.seats:
            raise Refusal("not_allowed", "Only this race's players can react.")
        await self.store.channels.publish(keys.race(code), f"reaction {player} {emoji}")

    async def unfinished(self, player: str) -> list[RaceState]:
        """The races in which the player holds a seat, newest first."""
        codes = await self.store.players.open(player, "race")
        states = await asyncio.gather(*map(self.store.races.get, codes))
        seated = [s for s in states if s and s.race.status != "finished" and player in s.race.seats]
        # A seat is noted before it is written, and finding a deal for it can take a while.
        awaited = await self.store.players.open(player, "race", since=self.clock.now() - _SEATING_MS)
        await self.store.players.note_closed(
            player, "race", *set(codes) - {*awaited, *(s.race.code for s in seated)}
        )
        return seated

    async def give_up_seats_for(self, player: str, challenge: ChallengeName) -> None:
        for state in await self.unfinished(player):
            if state.race.challenge == challenge and not state.race.dealt:
                await self._unseat(player, state.race.code)

    async def _unseat(self, player: str, code: str) -> RaceState:
        return await self._referee.change(code, lambda race: race.left_by(player))

    async def _has_begun(self, player: str, challenge: ChallengeName) -> bool:
        return await self.store.dailies.attempt(player, Daily.at(challenge, self.clock.now())) is not None

    async def note_seat(self, player: str, code: str) -> None:
        async def seated(_: list[str]) -> list[str]:
            return [state.race.code for state in await self.unfinished(player)]

        (await self.store.players.account(player)).check_not_banned()
        limit = self.settings.lobbies_per_player
        if not await self.note_open(player, "race", code, limit, seated):
            raise Refusal("not_allowed", f"You have a seat in {limit} races already. Leave one first.")
