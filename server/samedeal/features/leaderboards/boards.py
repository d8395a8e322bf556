"""A page of a daily's board, for everyone or for one club."""

from collections import Counter
from dataclasses import field

from cachetools import TTLCache

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER, Asked, File, json_file
from samedeal.core.games.past import PastGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.deals.supply import DealSupply
from samedeal.features.leaderboards.store import AROUND_VIEWER, BoardPage, BoardStore, Row
from samedeal.model.account import Account
from samedeal.model.daily import Daily, seed_hash
from samedeal.model.histogram import band_of, bands
from samedeal.model.secrecy import off_board
from samedeal.model.view import player_view
from samedeal_protocol import answers
from samedeal_protocol.requests import Leaderboard

_WORTH_CACHING = 200  # results
_NAMES_KEPT_S = 2


class Boards(Service):
    store: BoardStore
    past: PastGames
    supply: DealSupply
    clubs: Clubs
    players: PlayerStore
    visibility: Visibility
    clock: Clock
    _names: TTLCache[tuple[str, ...], dict[str, Account]] = field(
        default_factory=lambda: TTLCache(64, _NAMES_KEPT_S)
    )

    @handles(cost=5)
    async def leaderboard(self, caller: Caller, request: Leaderboard) -> answers.Leaderboard:
        return await self.page(caller.player, request)

    async def json(self, asked: Asked) -> File:
        challenge, date = asked.parts
        request = asked.as_request(type="leaderboard", challenge=challenge, date=date)
        assert isinstance(request, Leaderboard)
        return json_file(await self.page(STRANGER, request))

    async def page(self, viewer: str, request: Leaderboard) -> answers.Leaderboard:
        daily = Daily(request.challenge, self.clock.not_ahead(request.date))
        offset = AROUND_VIEWER if request.around_me else request.offset
        by_moves = request.order == "moves"
        if request.club:
            members = await self.clubs.members_on(await self.clubs.readable(viewer, request.club), daily.date)
            rows = await self.store.among(daily, members, by_moves)
            page = _page_of(rows, viewer, offset, request.limit, daily.rules.goal)
        else:
            page = await self.store.page(daily, viewer, offset, request.limit, by_moves)
        must_be_ready = request.wait_for_deal and daily.date == self.clock.today()  # Its hash is public.
        deal = await (self.supply.daily_deal if must_be_ready else self.supply.ready_daily_deal)(daily)
        accounts = await self._accounts(page) | {viewer: await self.players.account(viewer)}
        attempt = None if page.me else await self.past.attempt(viewer, daily)
        my_band = band_of(page.me.result) if page.me else None
        board: answers.Leaderboard = {
            "type": "leaderboard",
            "challenge": daily.challenge,
            "date": str(daily.date),
            "closes_at": self.clock.calendar.close_of(daily.date),
            "total": page.total,
            "offset": page.offset,
            "entries": [_entry(row, accounts) for row in page.rows],
            "me": _entry(page.me, accounts) if page.me else None,
            "off_board": off_board(accounts[viewer], attempt),
            "histogram": [
                {
                    "label": band.label,
                    "low": band.low,
                    "high": band.high,
                    "won": band.won,
                    "count": count,
                    "mine": band is my_band,
                }
                for band, count in zip(
                    bands(daily.rules.goal), [] if by_moves else page.band_counts, strict=False
                )
            ],
            "rules": daily.rules.options,
            "difficulty": deal.difficulty,
            "seed_sha256": seed_hash(deal.seed) if deal.seed else None,
        }
        if deal.seed and await self.visibility.may_have_seed(deal, [viewer]):
            board["seed"] = deal.seed
        return board

    async def _accounts(self, page: BoardPage) -> dict[str, Account]:
        """Most of a page's cost. A crowd that looks at the same rows shares one look-up."""
        players = tuple(row.player for row in page.rows)
        accounts = self._names.get(players)
        if accounts is None:
            accounts = await self.players.accounts(players)
            if page.total >= _WORTH_CACHING:
                self._names[players] = accounts
        return accounts


def _page_of(rows: list[Row], viewer: str, offset: int, limit: int, goal: int) -> BoardPage:
    me = next((row for row in rows if row.player == viewer), None)
    if offset == AROUND_VIEWER:
        offset = max(0, rows.index(me) - limit // 2) if me else 0
    counts = Counter(band_of(row.result) for row in rows)
    return BoardPage(
        len(rows), offset, rows[offset : offset + limit], me, [counts[band] for band in bands(goal)]
    )


def _entry(row: Row, accounts: dict[str, Account]) -> answers.Entry:
    entry: answers.Entry = {
        "rank": row.rank,
        "player": player_view(accounts[row.player]),
        "status": "won" if row.result.won else "lost",
        "home": row.result.home,
        "elapsed_ms": row.result.elapsed_ms,
        "game": row.game,
    }
    if row.moves is not None:
        entry["moves"] = row.moves
    return entry
