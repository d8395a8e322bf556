"""Deals an open round to the entrants on this node's sockets."""

import asyncio

from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.wiring import Service
from samedeal.features.events.entries import Entries
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.store import EventStore
from samedeal.features.events.views import Snapshot
from samedeal.model.header import Header
from samedeal.rules.position import Move
from samedeal.store.errors import DatabaseUnavailable

_AT_ONCE = 50
_Opening = list[tuple[Move, int]]


class Dealer(Service):
    store: EventStore
    rounds: RoundStore
    entries: Entries
    games: Games
    past_games: PastGames

    async def deal(self, snapshot: Snapshot, players: list[str]) -> tuple[set[str], bool]:
        """Returns those who may play, and whether any of them was dealt in just now."""
        live, event = snapshot.live, snapshot.live.event
        try:
            players = await self.entries.keep_members(event, players)
        except DatabaseUnavailable:  # Those who have been dealt in play on.
            players = [player for player in players if player in live.progress]
        await self.rounds.note_present(event, players)
        new = [_start_of(snapshot, player) for player in players if player not in live.progress]
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            ended = await self.past_games.existing([header.id for header, _ in some])
            await asyncio.gather(*(self._create(header, moves, header.id in ended) for header, moves in some))
        if new and not await self.store.is_round_open(event.present_round):  # It has closed without them.
            await asyncio.gather(*(self.games.resign(header.id) for header, _ in new))
        return set(players), bool(new)

    async def _create(self, header: Header, opening: _Opening, has_ended: bool) -> None:
        game = await self.games.get(header.id) if has_ended else await self.games.create(header, opening)
        if game.seq > header.opening:  # It was dealt before, and Redis has since lost the round's progress.
            await self.rounds.set_progress(game)


def _start_of(snapshot: Snapshot, player: str) -> tuple[Header, _Opening]:
    event = snapshot.live.event
    openings = event.open_round and event.open_round.deal.openings
    moves = openings.of(snapshot.head_start(player)) if openings else []
    return event.header_for(player, len(moves)), moves
