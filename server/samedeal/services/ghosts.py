"""Ghosts: the progress of ended games, to be raced later. They say nothing about the cards."""

from collections import OrderedDict

from samedeal.model import view
from samedeal.model.career import Duel
from samedeal.model.daily import Daily, challenge_like
from samedeal.model.game import Game
from samedeal.model.result import verdict
from samedeal.services.base import Service
from samedeal.services.clubs import Clubs
from samedeal.services.listing import Listing
from samedeal.store.games import replayed
from samedeal_protocol import answers
from samedeal_protocol.answers import GhostRole
from samedeal_protocol.errors import Refusal

WORTH_RACING = 13  # cards home
_PER_ROLE = 3
_TRACKS_KEPT = 256


class Ghosts(Service):
    def __init__(self, listing: Listing, clubs: Clubs) -> None:
        super().__init__(listing)
        self._listing = listing
        self._clubs = clubs
        self._tracks: OrderedDict[str, list[answers.Stride]] = OrderedDict()

    async def ghost(self, game: Game, role: GhostRole) -> answers.Ghost:
        return {
            "role": role,
            "game": game.header.id,
            "player": view.player_view(await self.store.players.account(game.header.owner)),
            "result": view.result_view(game.result),
            "unaided": game.header.is_unaided,
            "too_fast": self._listing.is_too_fast(game),
            "track": await self._track(game),
        }

    async def beside(self, player: str, game_id: str) -> answers.Ghosts:
        """The ghosts that one of the player's games runs against."""
        header = (await self.game(game_id)).header
        if header.owner != player:
            raise Refusal("not_allowed", "This is another player's game.")
        duels = (await self.store.duels.ghosts_of(game_id))[:_PER_ROLE]
        roles: dict[str, GhostRole] = dict.fromkeys(duels, "duel")
        if header.ranked and header.deal.daily:
            for ghost_id, role in await self._pacemakers(player, header.deal.daily):
                roles.setdefault(ghost_id, role)
        games = [await self.store.games.get(ghost_id) for ghost_id in roles if ghost_id != game_id]
        ghosts = [await self.ghost(game, roles[game.header.id]) for game in games if game]
        return {"type": "ghosts", "game": game_id, "ghosts": ghosts}

    async def settle(self, game: Game) -> None:
        header = game.header
        if header.ghost:
            await self.store.duels.note_racing(header.ghost, header.owner, is_racing=False)
        if header.ranked or header.ghost:
            for ghost_id in await self.store.duels.ghosts_of(header.id):
                await self._decide(game, ghost_id)
        is_worthy = game.result.home >= WORTH_RACING and header.is_unaided and not header.ranked
        if is_worthy and (challenge := challenge_like(header.rules)) and not self._listing.is_too_fast(game):
            await self.store.duels.add_spare(challenge, game)

    async def _decide(self, game: Game, ghost_id: str) -> None:
        ghost, taker = await self.store.games.get(ghost_id), game.header.owner
        account = await self.store.players.account(taker)
        if ghost is None or ghost.header.owner == taker or account.banned or not account.exists:
            return
        await self.store.duels.add_taker(ghost_id, game)
        await self._tell(game, ghost, ghost_id)
        await self._tell(ghost, game, ghost_id)

    async def _tell(self, mine: Game, theirs: Game, ghost_id: str) -> None:
        outcome, now = verdict(mine.result.score, theirs.result.score), self.clock.now()
        duel = Duel(now, ghost_id, theirs.header.owner, outcome, as_ghost=mine.header.id == ghost_id)
        mark = f"duel:{ghost_id}:{mine.header.id}:{theirs.header.id}"
        await self.store.careers.amend(mine.header.owner, mark, now, lambda career: career.after_duel(duel))

    async def _pacemakers(self, player: str, daily: Daily) -> list[tuple[str, GhostRole]]:
        boards = self.store.boards
        top = await boards.page(daily, player, offset=0, limit=1)
        middle = await boards.page(daily, player, offset=top.total // 2, limit=1)
        friends = {member for club in await self._clubs.of(player) for member in club.members} - {player}
        in_clubs = await boards.among(daily, list(friends)) if friends else []
        found: list[tuple[str, GhostRole]] = [(row.game, "leader") for row in top.rows]
        found += [(row.game, "median") for row in middle.rows]
        return found + [(row.game, "club") for row in in_clubs[:_PER_ROLE]]

    async def _track(self, game: Game) -> list[answers.Stride]:
        # Everyone in a daily asks for the same leader.
        if (track := self._tracks.get(game.header.id)) is None:
            dealt = Game.dealt(game.header)
            results = dict.fromkeys(
                [dealt.result, *[step.result async for _, step in replayed(dealt, game.log)]]
            )
            track = [{"at_ms": result.elapsed_ms, "home": result.home} for result in results]
        self._tracks[game.header.id] = track
        self._tracks.move_to_end(game.header.id)
        if len(self._tracks) > _TRACKS_KEPT:
            self._tracks.popitem(last=False)
        return track
