"""Guests: made at their first hello, known by a token, and free to change their name."""

from samedeal.model.ids import friendly_name, new_id
from samedeal.services.base import Service
from samedeal_protocol.answers import Player
from samedeal_protocol.errors import Refusal


class Accounts(Service):
    async def create(self, name: str | None) -> tuple[Player, str]:
        player = Player(id=new_id(), name=name or friendly_name())
        return player, await self.store.players.create(player["id"], player["name"], self.clock.now())

    async def identify(self, token: str, new_name: str | None) -> Player:
        holder = await self.store.players.holder_of(token)
        if holder is None:
            raise Refusal("bad_token", "This server does not know that token. Say hello without one.")
        player, name = holder
        if new_name and new_name != name:
            return await self.rename(player, new_name)
        return Player(id=player, name=name)

    async def rename(self, player: str, name: str) -> Player:
        await self.store.players.rename(player, name)
        for code in await self.store.players.open(player, "race"):
            await self.store.races.touch(code)
        return Player(id=player, name=name)
