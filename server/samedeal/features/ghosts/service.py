"""The ghosts that run beside a game. A ghost says nothing about the cards."""

from dataclasses import field

from cachetools import LRUCache

from samedeal.core.caller import Caller
from samedeal.core.games.replay import progress_points, replayed
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.pace import PaceCheck
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.leaderboards.store import BoardStore, Row
from samedeal.model import view
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal_protocol import answers, requests
from samedeal_protocol.answers import GhostRole

_PER_ROLE = 3
_CANDIDATES = 10
"""How far down a board to look, past those who stay out of sight."""

_Course = tuple[list[answers.Stride], list[list[int]]]


class Ghosts(Service):
    store: DuelStore
    boards: BoardStore
    clubs: Clubs
    games: Games
    players: PlayerStore
    visibility: Visibility
    pace: PaceCheck
    rulings: Rulings
    _tracks: LRUCache[str, _Course] = field(default_factory=lambda: LRUCache(256))

    async def ghost(self, game: Game, role: GhostRole) -> answers.Ghost:
        track, points = await self._course(game)
        return {
            "role": role,
            "game": game.header.id,
            "player": view.player_view(await self.players.account(game.header.owner)),
            "result": view.result_view(game.result),
            "unaided": game.header.is_unaided,
            "too_fast": await self._is_suspect(game),
            "track": track,
            "points": points,
        }

    @handles(cost=15)
    async def beside(self, caller: Caller, request: requests.Ghosts) -> answers.Ghosts:
        """The ghosts that one of the player's games runs against."""
        player, game_id = caller.player, request.game
        header = (await self.games.own(player, game_id)).header
        duels = (await self.store.ghosts_of(game_id))[:_PER_ROLE]
        roles: dict[str, GhostRole] = dict.fromkeys(duels, "duel")
        if header.daily:
            for ghost_id, role in await self._from_the_board(player, header.daily):
                roles.setdefault(ghost_id, role)
        games = [await self.games.find(ghost_id) for ghost_id in roles if ghost_id != game_id]
        ghosts = [await self.ghost(game, roles[game.header.id]) for game in games if game]
        return {"type": "ghosts", "game": game_id, "ghosts": ghosts}

    async def _is_suspect(self, game: Game) -> bool:
        game_id = game.header.id
        return self.pace.is_too_fast(game) and (await self.rulings.of([game_id])).get(game_id) != "approved"

    async def _from_the_board(self, player: str, daily: Daily) -> list[tuple[str, GhostRole]]:
        top = await self.boards.page(daily, player, offset=0, limit=_CANDIDATES)
        middle = await self.boards.page(daily, player, offset=top.total // 2, limit=_CANDIDATES)
        friends = await self.clubs.mates_of(player)
        in_clubs = (await self.boards.among(daily, list(friends)))[:_CANDIDATES] if friends else []
        rows = [*top.rows, *middle.rows, *in_clubs]
        listed = await self.visibility.listed(player, {Mention(row.player, row.game) for row in rows})

        def first(count: int, among: list[Row], role: GhostRole) -> list[tuple[str, GhostRole]]:
            return [(row.game, role) for row in among if Mention(row.player, row.game) in listed][:count]

        return (
            first(1, top.rows, "leader")
            + first(1, middle.rows, "median")
            + first(_PER_ROLE, in_clubs, "club")
        )

    async def _course(self, game: Game) -> _Course:
        # Everyone in a daily asks for the same leader.
        if (course := self._tracks.get(game.header.id)) is None:
            dealt = Game.dealt(game.header)
            results = dict.fromkeys(
                [dealt.result, *[step.result async for _, step in replayed(dealt, game.log)]]
            )
            track: list[answers.Stride] = [{"at_ms": one.elapsed_ms, "home": one.home} for one in results]
            course = self._tracks[game.header.id] = (track, await progress_points(game))
        return course
