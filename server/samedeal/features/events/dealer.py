"""Deals an open round to the entrants on this node's sockets."""

import asyncio

from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.wiring import Service
from samedeal.features.events.entries import Entries
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.store import EventStore, Live
from samedeal.model.header import Header
from samedeal.store.errors import DatabaseUnavailable

_AT_ONCE = 50


class Dealer(Service):
    store: EventStore
    rounds: RoundStore
    entries: Entries
    games: Games
    past_games: PastGames

    async def deal(self, live: Live, players: list[str]) -> tuple[set[str], bool]:
        """Returns those who may play, and whether any of them was dealt in just now."""
        event = live.event
        try:
            players = await self.entries.keep_members(event, players)
        except DatabaseUnavailable:  # Those who have been dealt in play on.
            players = [player for player in players if player in live.progress]
        await self.rounds.note_present(event, players)
        new = [event.header_for(player) for player in players if player not in live.progress]
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            ended = await self.past_games.existing([header.id for header in some])
            await asyncio.gather(*(self._create(header, header.id in ended) for header in some))
        if new and not await self.store.is_round_open(event.present_round):  # It has closed without them.
            await asyncio.gather(*(self.games.resign(header.id) for header in new))
        return set(players), bool(new)

    async def _create(self, header: Header, has_ended: bool) -> None:
        game = await self.games.get(header.id) if has_ended else await self.games.create(header)
        if game.seq:  # It was dealt before, and Redis has since lost the round's progress.
            await self.rounds.set_progress(game)
