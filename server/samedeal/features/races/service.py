"""What players do with a race: create, join, start, leave, kick, end and play again."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count

from samedeal.core import allowances
from samedeal.core.allowances import GAME_BYTES
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.service import Games
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.solver_pool import SolverPool
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.dailies.service import Dailies
from samedeal.features.deals.choices import DealChoices
from samedeal.features.deals.supply import DealSupply
from samedeal.features.races.bots import AddedBots, Bots
from samedeal.features.races.lifecycle import RaceLifecycle, found
from samedeal.features.races.seats import Seats
from samedeal.features.races.store import RaceStore
from samedeal.model.chosen_deals import check_has_solver, rules_for
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_bot_id, new_game_id, new_race_code
from samedeal.model.race import Race, RaceState
from samedeal.rules.openings import Openings
from samedeal.rules.solitaire import Solitaire
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Emoji, HeadStart, Strength
from samedeal_protocol.options import DealChoice
from samedeal_protocol.requests import RaceCreate

_DEALS_TRIED, _EASY = 4, 3


class Races(Service):
    store: RaceStore
    lifecycle: RaceLifecycle
    seats: Seats
    bots: Bots
    choices: DealChoices
    dailies: Dailies
    games: Games
    capacity: Capacity
    clock: Clock
    visibility: Visibility
    players: PlayerStore
    sockets: PlayerSockets
    supply: DealSupply
    solver: SolverPool
    added_bots: AddedBots
    settings: Settings

    async def get(self, code: str) -> RaceState:
        return found(await self.store.get(code))

    async def racers_beside(self, header: Header) -> Collection[str]:
        state = await self.store.get(header.race) if header.race else None
        return state.race.seats if state else ()

    async def link_holders(self, code: str) -> list[str] | None:
        state = await self.store.get_open(code.upper())
        if state is None or state.race.status != "lobby" or state.race.kind == "rated":
            return None
        return [*state.race.people, *state.race.kicked, *state.presence]

    async def create(self, player: str, request: RaceCreate, key: str | None) -> RaceState:
        code = new_race_code(key)
        if key and (made := await self.store.get(code)):
            return made
        self.capacity.take()
        async with self.taking_seat(player, code):
            if request.challenge:
                if await self.dailies.has_begun(player, self.clock.daily(request.challenge)):
                    raise Refusal.of("daily_already_begun")
                rules, deal = CHALLENGES[request.challenge], Deal()  # the day is settled at the start
            else:
                assert request.rules is not None
                rules = rules_for(request.rules, default_undo="safe")
                deal = await self.choices.deal_for(player, rules, request.deal or DealChoice())
                if deal.daily:
                    raise Refusal.of("daily_still_open")
                await self._check_not_ranked(rules, deal)
            open_table = request.open_table and not request.challenge
            race = Race(
                code, rules, deal, request.time_limit_s, open_table, self.clock.now(), request.challenge
            )
            await self.store.write(race.seating(player, new_game_id(code)), revision=0)
        return await self.get(code)

    async def join(self, player: str, code: str) -> RaceState:
        """Seats the player if they may have a seat. Otherwise the race is theirs to watch."""
        state = found(await self.lifecycle.advance(code))
        race = state.race
        if player in race.missed_deal:
            async with self.taking_seat(player, code):
                return await self.lifecycle.deal_late(state, player)
        if player in race.seats or race.status != "lobby" or race.kind == "rated":
            return state
        if race.challenge and await self.dailies.has_begun(player, self.clock.daily(race.challenge)):
            return state
        if await self.lifecycle.is_in_duel_on(race.deal, player):
            raise Refusal.of("deal_is_secret")
        game_id = new_game_id(code)
        async with self.taking_seat(player, code):
            return await self.lifecycle.change(code, lambda race: race.seating(player, game_id))

    @asynccontextmanager
    async def taking_seat(self, player: str, code: str) -> AsyncIterator[None]:
        """Goes around the write that seats a player."""
        async with self.seats.reserved(player, code):
            yield
        if not await self.players.exists(player):  # Their deletion has erased the list that leads here.
            await self.leave(player, code)
            raise Refusal.of("signed_out")
        await self.sockets.tell(player, "seats")

    async def start(self, player: str, code: str) -> RaceState:
        race = found(await self.lifecycle.advance(code)).race
        race.check_host(player, "start the race")
        if race.kind == "friendly" and race.status == "lobby":
            self.capacity.take(GAME_BYTES * len(race.seats))
            allowances.start_bots(len(race.bots))
            if race.head_starts:  # The deal may have come to be ranked since they were given.
                await self._check_not_ranked(race.rules, race.deal)
        deal, begun = race.deal, []
        if race.challenge and race.status == "lobby":
            daily = self.clock.daily(race.challenge)
            deal = await self.supply.daily_deal(daily)
            begun = [seated for seated in race.seats if await self.dailies.has_begun(seated, daily)]
        if player in begun:
            await self._unseat(player, code)
            raise Refusal.of("daily_already_begun")

        def starting(race: Race) -> Race:
            if race.status != "lobby":
                return race
            return replace(race.without(*begun), deal=deal).counting_down(self.clock.now())

        state = await self._as_host(player, code, "start the race", starting)
        if state.race.previous:
            await self.store.note_rematch_started(state.race.previous)
        return state

    async def leave(self, player: str, code: str) -> RaceState:
        state = found(await self.lifecycle.advance(code))
        if not state.has_ended(player):
            state = await self._unseat(player, code)
        if state.race.status == "running" and player in state.race.seats:
            await self.games.resign(state.race.seats[player])
            playing = [other for other in state.race.people if other != player and not state.has_ended(other)]

            def leaving(race: Race) -> Race:
                if not playing:
                    return race.ending(self.clock.now(), "absence")  # bots do not race on alone
                return replace(race, host=playing[0]) if race.host == player else race

            state = await self.lifecycle.change(code, leaving)
        await self.seats.remove(player, code)
        return state

    async def leave_lobby(self, player: str, code: str) -> RaceState:
        """Does nothing once the countdown has begun, so that a late cancel is not a lost race."""
        state = await self.lifecycle.change(
            code, lambda race: _left_by(race, player) if race.status == "lobby" else race
        )
        if player not in state.race.seats:
            await self.seats.remove(player, code)
        return state

    async def erase(self, player: str) -> None:
        for state in await self.seats.unfinished(player):
            await self.leave(player, state.race.code)
        await self.seats.erase(player)
        await self.added_bots.erase(player)

    async def add_bot(self, player: str, code: str, strength: Strength, key: str | None) -> RaceState:
        bot, game_id, limit = new_bot_id(strength, key), new_game_id(code), self.settings.bots_per_race

        def adding(race: Race) -> Race:
            race.check_host(player, "add a bot")
            check_has_solver(race.rules)
            if len(race.bots) >= limit and bot not in race.bots:
                raise Refusal.of("race_bot_limit", limit=limit)
            return race.seating_bot(bot, game_id, strength)

        adding(found(await self.lifecycle.advance(code)).race)  # a refused bot must not be counted
        self.capacity.take(0)
        if not await self.bots.count_against(player, code, bot):
            raise Refusal.of("player_bot_limit", limit=self.settings.bots_per_player)
        return await self.lifecycle.change(code, adding)

    async def give_head_start(self, player: str, code: str, racer: str, level: HeadStart) -> RaceState:
        def giving(race: Race) -> Race:
            race.check_host(player, "give a head start")
            return race.giving_head_start(racer, level)

        race = giving(found(await self.lifecycle.advance(code)).race)
        if level != "none":
            await self._check_not_ranked(race.rules, race.deal)
        if level == "none" or race.openings:
            return await self.lifecycle.change(code, giving)
        deal, openings = await self._with_openings(player, race)
        return await self.lifecycle.change(
            code, lambda race: giving(race if race.openings else replace(race, deal=deal, openings=openings))
        )

    async def kick(self, player: str, code: str, kicked: str) -> RaceState:
        state = await self._as_host(player, code, "remove a player", lambda race: race.kicking(kicked))
        await self.seats.remove(kicked, code)
        return state

    async def readmit(self, player: str, code: str, removed: str) -> RaceState:
        return await self._as_host(
            player, code, "let a player back in", lambda race: race.readmitting(removed)
        )

    async def end(self, player: str, code: str) -> RaceState:
        return await self._as_host(
            player, code, "end the race", lambda race: race.ending(self.clock.now(), "host")
        )

    async def rematch(self, player: str, code: str) -> RaceState:
        finished = found(await self.lifecycle.advance(code)).race
        if player not in finished.seats:
            raise Refusal.of("racers_only")
        if finished.status != "finished":
            raise Refusal.of("rematch_too_early")
        if finished.rematch and await self.store.exists(finished.rematch):
            return await self.join(player, finished.rematch)
        self.capacity.take()
        proposed = finished.rematch or new_race_code()
        async with self.seats.reserved(player, proposed):
            alike = DealChoice(winnable=finished.deal.winnable, difficulty=finished.deal.difficulty)
            deal = await self.choices.deal_for(player, finished.rules, alike)
        named = await self.lifecycle.change(
            code, lambda race: replace(race, rematch=race.rematch or proposed)
        )
        lobby = named.race.following(deal, self.clock.now())
        if lobby.code != proposed:
            await self.seats.remove(player, proposed)
        too_many = await self.bots.count_all_against(player, lobby)
        await self.store.write(lobby.without(*too_many), revision=0)  # only the first to ask makes it
        return await self.join(player, lobby.code)

    async def react(self, player: str, code: str, emoji: Emoji) -> None:
        if player not in (await self.get(code)).race.seats:
            raise Refusal.of("racers_only")
        await self.store.publish_reaction(
            code, player, emoji, (await self.players.at_table([player]))[player].unlisted
        )

    async def give_up_seats_on_daily(self, game: Game) -> None:
        """Someone who begins a daily alone can no longer race on it."""
        header = game.header
        daily = None if header.race else header.daily
        if not daily or game.seq or daily.date != self.clock.today():  # A lobby is always for today's.
            return
        for state in await self.seats.unfinished(header.owner):
            if state.race.challenge == daily.challenge and not state.race.dealt:
                await self._unseat(header.owner, state.race.code)
                await self.seats.remove(header.owner, state.race.code)

    async def _with_openings(self, player: str, race: Race) -> tuple[Deal, Openings]:
        """Nobody has seen a fresh deal, so one that has no head start gives way to another."""
        rules, deal = race.rules, race.deal
        for tries in count(1):
            if openings := await self.solver.run(player, "head_starts", rules, deal.position(rules)):
                return deal, openings
            if deal.chosen or tries == _DEALS_TRIED:
                break
            deal = await self.supply.winnable_deal(player, rules, race.deal.difficulty or _EASY)
        raise Refusal.of("no_head_start")

    async def _check_not_ranked(self, rules: Solitaire, deal: Deal) -> None:
        if deal.chosen and await self.visibility.is_ranked_now(rules, deal):
            raise Refusal.of("deal_still_ranked")

    async def _as_host(
        self, player: str, code: str, action: str, change: Callable[[Race], Race]
    ) -> RaceState:
        def checked(race: Race) -> Race:
            race.check_host(player, action)
            return change(race)

        return await self.lifecycle.change(code, checked)

    async def _unseat(self, player: str, code: str) -> RaceState:
        return await self.lifecycle.change(code, lambda race: _left_by(race, player))


def _left_by(race: Race, player: str) -> Race:
    """The last person to leave takes the bots along."""
    left = race.left_by(player)
    return left.without(*left.bots) if race.people and not left.people else left
