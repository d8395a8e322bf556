"""One ranked attempt at each of the day's challenges."""

from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.services.base import Service
from samedeal.services.dealer import Dealer
from samedeal.services.play import Play
from samedeal.services.races import Races
from samedeal_protocol.fields import ChallengeName


class Dailies(Service):
    def __init__(self, play: Play, races: Races, dealer: Dealer) -> None:
        super().__init__(play)
        self._play = play
        self._races = races
        self._dealer = dealer

    async def attempt(self, player: str, challenge: ChallengeName) -> Game:
        return await self.attempt_at(player, Daily.at(challenge, self.clock.now()))

    async def attempt_at(self, player: str, daily: Daily) -> Game:
        deal, now = await self._dealer.daily_deal(daily), self.clock.now()
        proposed = Header(new_id(), player, daily.rules, deal, now, ranked=True, deadline=daily.closes_at)
        header = await self.store.dailies.claim(proposed)
        game = await self._play.begin(header)
        if header.id == proposed.id:
            await self._races.give_up_seats_for(player, daily.challenge)
        return game
