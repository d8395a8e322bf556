"""Looks up the facts for the rule in model/secrecy.py. Whatever shows a game to a player asks here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from samedeal.core.clock import Clock
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.store import PlayerStore
from samedeal.model import secrecy
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.race import Race, RaceState
from samedeal.model.secrecy import Sight
from samedeal_protocol.errors import Refusal


class Mention(NamedTuple):
    """A game that a list would lead to."""

    owner: str
    game: str
    by_choice: bool = False
    """As in `secrecy.is_listed`."""


@dataclass(kw_only=True)
class Visibility:
    games: GameStore
    players: PlayerStore
    rulings: Rulings
    locks: DealLocks
    hooks: Hooks
    clock: Clock

    async def sight(self, game: Game, viewer: str) -> Sight:
        return (await self.sights(game, [viewer]))[viewer]

    async def sights(self, game: Game, viewers: Collection[str]) -> dict[str, Sight]:
        header, now, calendar = game.header, self.clock.now(), self.clock.calendar
        if not game.ended and all(viewer == header.owner for viewer in viewers):
            return dict.fromkeys(viewers, secrecy.owners_sight_in_play(game))
        race, ended, locked = None, set(), {}
        round_is_open = await self._is_round_open(header)
        if daily := header.deal.open_daily(now, calendar):
            others = [viewer for viewer in viewers if viewer != header.owner]
            ended = await self.games.past.who_has_ended(daily, others) if others else set()
        elif not round_is_open:
            race = await self._race_of(game)
            if game.ended or header.is_known:  # until then a fresh deal is in no other game
                # Nobody is dealt a locked deal for practice unless they type it in themselves.
                exempt = header.owner if header.kind == "practice" else None
                locked = await self.locked_by(header.deal, [one for one in viewers if one != exempt])
        return {
            viewer: secrecy.sight(
                game, viewer, now, race, viewer in ended, locked.get(viewer), calendar, round_is_open
            )
            for viewer in viewers
        }

    async def may_have_seed(self, deal: Deal, viewers: Collection[str], race: Race | None = None) -> set[str]:
        """From a board, or from a finished race."""
        now, played_at = self.clock.now(), dict.fromkeys(race.seats, race.starts_at) if race else {}
        calendar = self.clock.calendar
        locks = {} if deal.open_daily(now, calendar) else await self.locked_by(deal, viewers)
        return {
            one
            for one in viewers
            if secrecy.shows_seed(deal, now, calendar, locks.get(one), played_at.get(one))
        }

    async def locked_by(self, deal: Deal, viewers: Collection[str]) -> dict[str, Header]:
        """Those of `viewers` whom the deal is locked for, each with the earliest game that locks it."""
        held = [await self.games.get_open(game_id) for game_id in await self.locks.held(deal, list(viewers))]
        in_play = (game.header for game in held if game and not game.ended)
        return {header.owner: header for header in sorted(in_play, key=lambda one: -one.dealt_at)}

    async def check_is_over(self, game: Game) -> None:
        """Nothing can be made of a game or its deal until it has ended, and its race or round too."""
        if not game.ended:
            raise Refusal.of("game_not_ended")
        if await self.is_race_running(game):
            raise Refusal.of("race_not_over")
        if await self._is_round_open(game.header):
            raise Refusal.of("round_not_over")

    async def check_may_deal_again(self, game: Game, player: str) -> None:
        await self.check_is_over(game)
        if not (await self.sight(game, player)).table or await self.locked_by(game.header.deal, [player]):
            raise Refusal.of("deal_is_secret")

    async def is_race_running(self, game: Game) -> bool:
        state = await self._race_of(game)
        return state is not None and state.race.status != "finished"

    async def listed(self, viewer: str | None, mentions: Collection[Mention]) -> set[Mention]:
        """Those that a list may show to `viewer`."""
        accounts = await self.players.accounts(mention.owner for mention in mentions)
        rulings = await self.rulings.of({mention.game for mention in mentions})
        withheld = {game: ruling for game, ruling in rulings.items() if ruling != "approved"}
        return {
            one
            for one in mentions
            if secrecy.is_listed(accounts[one.owner], withheld.get(one.game), viewer, by_choice=one.by_choice)
        }

    async def _is_round_open(self, header: Header) -> bool:
        return header.round is not None and await self.hooks.one(lambda each: each.is_round_open)(
            header.round
        )

    async def _race_of(self, game: Game) -> RaceState | None:
        code = game.header.race
        return await self.hooks.one(lambda feature: feature.find_race)(code) if code else None
