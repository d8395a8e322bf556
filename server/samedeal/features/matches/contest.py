"""A match: two games on one deal, at different times."""

from collections.abc import Collection

from samedeal.core.caller import Caller
from samedeal.core.games.contests import Contest
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.store import GameStore
from samedeal.features.matches.lifecycle import MatchLifecycle, finish_of
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.store import MatchStore
from samedeal.features.ratings.service import Ratings
from samedeal.model.career import Career
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.flag import Flag
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Held
from samedeal.model.rating import POINTS_PER_MU
from samedeal.model.terms import Terms


class MatchContest(Contest):
    terms = Terms(
        kind="match",
        mode="race",
        is_casual=False,
        is_listed=False,
        is_kept=True,
        has_rivals=True,
        counts_without_a_move=True,
        is_held_at_once=False,
        waits_out_outages=True,
    )
    store: MatchStore
    lifecycle: MatchLifecycle
    presence: MatchPresence
    ratings: Ratings
    rulings: Rulings
    games: GameStore

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        return () if await self.is_ranking_on(fingerprint_of(header.rules, header.deal)) else None

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return await self.store.is_open_on(fingerprint)

    def count(self, career: Career, game: Game, too_fast: bool, held: Held | None) -> Career:
        """A rival could see it on the profile, so `MatchLifecycle` counts it once its side is closed."""
        return career

    def on_resumed(self, caller: Caller, game: Game) -> None:
        self.presence.note_resumed(caller, game)

    async def on_closed(self, game: Game) -> None:
        advanced = None
        # A side whose rival has dropped out moves to a match of its own.
        while (side := await self.store.side(game.header.id)) and side.match != advanced:
            await self.lifecycle.advance(advanced := side.match)
        await self.presence.forget(game)

    async def on_ruled(self, flag: Flag, header: Header | None, counted: int) -> None:
        mine = await self.store.side(flag.game) if counted else None
        sides = await self.store.sides_of(mine.match) if mine else []
        for side in sides:
            if change := (flag.changes or {}).get(side.player):
                points = counted * round(POINTS_PER_MU * change.mu)
                await self.store.write(side._replace(rating_change=(side.rating_change or 0) + points))
        games = [game for side in sides if (game := await self.games.get_past(side.game))]
        if len(games) == 2:
            ruled = await self.rulings.of([side.game for side in sides])
            held = [side.player for side in sides if side.game in ruled]
            await self.ratings.recount(finish_of(sides[0].challenge, games, held), flag.player, counted)
