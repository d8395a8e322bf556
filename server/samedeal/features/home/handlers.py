"""The request for the home screen."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.home.service import Home
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class HomeHandlers:
    home: Home

    @handles(cost=10)
    async def my_day(self, caller: Caller, request: requests.Home) -> answers.Home:
        return await self.home.of(caller.player)
