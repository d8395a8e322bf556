"""The evidence on one held or reported result."""

import datetime

from sqlalchemy import select

from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES, PastGames
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.games.store import GameStore
from samedeal.core.players.lists import OpenGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.frames import frames_of
from samedeal.features.moderation.networks import Networks, neighbours_of
from samedeal.features.moderation.overview import flag_view
from samedeal.features.moderation.scouting import Scouting
from samedeal.features.moderation.store import ModerationStore
from samedeal.model import log, secrecy, view
from samedeal.model.calendar import DAY_MS
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.match import ANSWERED_WITHIN_MS
from samedeal.rules.position import Move
from samedeal.store.database import Database
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

_MOST_MOVES = 600
_PAST_DAYS, _PAST_SHOWN = 60, 12
_NEIGHBOURS_SHOWN, _NEIGHBOURS_ASKED = 10, 30


class Cases(Service):
    database: Database
    store: ModerationStore
    rulings: Rulings
    networks: Networks
    scouting: Scouting
    games: Games
    players: PlayerStore
    visibility: Visibility
    clock: Clock
    game_store: GameStore
    past_games: PastGames
    open_games: OpenGames

    async def case(self, moderator: str, game_id: str) -> answers.Case:
        flag, reports = await self.rulings.flag_on(game_id), await self.store.result_reports([game_id])
        if flag is None or not (flag.ruling or reports or await self.store.was_reported(game_id)):
            raise Refusal.of("no_such_flag", game=game_id)
        account, game = await self.players.account(flag.player), await self.games.find(game_id)
        may_see = game is not None and await self._may_see(moderator, game)
        date = self.clock.calendar.date_at(flag.at)
        attempts = await self.past_games.attempts(flag.player, date - datetime.timedelta(_PAST_DAYS), date)
        others = [(daily, attempt) for daily, attempt in attempts.items() if attempt.game != game_id]
        verbs = [one.verb for one in (await self.store.standing(flag.player)).values() if one.game == game_id]
        case: answers.Case = {
            "type": "case",
            "flag": flag_view(flag, account, reports),
            "decided": verbs[-1] if verbs else None,
            "game": None,
            "frames": [],
            "waits_ms": [],
            "source": None,
            "past": [
                {
                    "date": str(daily.date),
                    "challenge": daily.challenge,
                    "result": view.result_view(attempt.result),
                    "off_board": secrecy.off_board(account, attempt),
                }
                for daily, attempt in reversed(others[-_PAST_SHOWN:])
            ],
            "neighbours": [],
        }
        if game:
            case["game"] = view.game_view(game, secrecy.TABLE if may_see else secrecy.PROGRESS, game.last_at)
            case["frames"] = _frames(game.header, game.standing_moves()) if may_see else []
            case["waits_ms"] = [wait for event, wait in log.events(game.log) if event != log.TIMEOUT][
                :_MOST_MOVES
            ]
            case["source"] = await self._scouted(game, may_see) or await self._copied(game, may_see)
            case["neighbours"] = await self._neighbours(game.header)
        return case

    async def _may_see(self, moderator: str, game: Game) -> bool:
        """A moderator needs no club in common, but must have no attempt left to use it in."""
        clock = self.clock
        if daily := game.header.deal.open_daily(clock.now(), clock.calendar):
            return await self.past_games.attempt(moderator, daily) is not None
        return (await self.visibility.sight(game, moderator)).table

    async def _scouted(self, game: Game, may_see: bool) -> answers.Source | None:
        scout, daily = await self.store.scout_of(game.header.id), game.header.daily
        if not (scout and daily):
            return None
        header = await self.scouting.attempt_of(scout, daily)
        attempt = await self.games.find(header.id) if header and may_see else None
        return {
            "kind": "scout",
            "player": view.player_view(await self.players.account(scout)),
            "shared_percent": None,
            "frames": _frames(attempt.header, attempt.standing_moves()) if attempt else [],
        }

    async def _copied(self, game: Game, may_see: bool) -> answers.Source | None:
        copy = await self.store.copy(game.header.id)
        if copy is None:
            return None
        earlier = await self.games.find(copy.source) if copy.source else game
        return {
            "kind": copy.kind,
            "player": view.player_view(await self.players.account(copy.player)) if copy.player else None,
            "shared_percent": copy.shared_percent,
            "frames": _frames(earlier.header, copy.line.split()) if may_see and earlier else [],
        }

    async def _neighbours(self, header: Header) -> list[answers.Neighbour]:
        if header.deal.seed is None:
            return []
        ended = select(GAMES.c.owner, GAMES.c.dealt_at).where(
            GAMES.c.owner.in_(neighbours_of(header.owner)),
            GAMES.c.dealt_at.between(header.dealt_at - ANSWERED_WITHIN_MS - DAY_MS, header.dealt_at - 1),
            GAMES.c.header.contains(header.deal.seed, autoescape=True),
        )
        found = [tuple(row) for row in await self.database.rows(ended.order_by(GAMES.c.dealt_at).limit(100))]
        for neighbour in await self.networks.latest_neighbours(header.owner, _NEIGHBOURS_ASKED):
            for game_id in (await self.open_games.entries(neighbour))[:_NEIGHBOURS_ASKED]:
                theirs = await self.game_store.header(game_id)
                if theirs and theirs.deal.seed == header.deal.seed and theirs.dealt_at < header.dealt_at:
                    found.append((neighbour, theirs.dealt_at))
        first_at = dict(sorted(found, key=lambda one: -one[1]))
        accounts = await self.players.accounts(sorted(first_at, key=first_at.__getitem__)[:_NEIGHBOURS_SHOWN])
        return [
            {"player": view.player_view(account), "earlier_ms": header.dealt_at - first_at[player]}
            for player, account in accounts.items()
        ]


def _frames(header: Header, line: list[Move]) -> list[answers.Frame]:
    start = Game.dealt(header)
    return [view.frame_view(start, None, None, secrecy.TABLE), *frames_of(start, line[:_MOST_MOVES])]
