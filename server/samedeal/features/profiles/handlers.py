"""The request for a profile."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.profiles.service import Profiles
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class ProfileHandlers:
    profiles: Profiles

    @handles(cost=15)
    async def profile(self, caller: Caller, request: requests.Profile) -> answers.Profile:
        return await self.profiles.of(caller.player, request.player or caller.player, request.date)
