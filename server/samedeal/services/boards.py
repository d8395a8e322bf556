"""Leaderboards."""

import datetime
from collections import Counter

from samedeal.model.account import Account
from samedeal.model.daily import Daily, seed_hash
from samedeal.model.histogram import BANDS, band_of
from samedeal.model.view import player_view
from samedeal.services.base import Service
from samedeal.services.clubs import Clubs
from samedeal.services.dealer import Dealer
from samedeal.services.listing import off_board
from samedeal.store.boards import AROUND_VIEWER, Page, Row
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName
from samedeal_protocol.requests import Leaderboard


class Boards(Service):
    def __init__(self, dealer: Dealer, clubs: Clubs) -> None:
        super().__init__(dealer)
        self._clubs = clubs
        self._dealer = dealer

    def daily(self, challenge: ChallengeName, date: datetime.date | None) -> Daily:
        today = Daily.at(challenge, self.clock.now())
        if date and date > today.date:
            raise Refusal("bad_message", f"date: {date} has not come yet; today is {today.date} in UTC")
        return Daily(challenge, date or today.date)

    async def page(self, viewer: str, request: Leaderboard) -> answers.Leaderboard:
        daily, now = self.daily(request.challenge, request.date), self.clock.now()
        if now < daily.next_at:  # today's hash is public from the start, so its seed is fixed now
            deal = await self._dealer.daily_deal(daily)
            seed, difficulty = deal.seed, deal.difficulty
        else:
            seed, difficulty = await self.store.dailies.deal(daily)
        offset = AROUND_VIEWER if request.around_me else request.offset
        if request.club:
            rows = await self.store.boards.among(daily, await self._clubs.members(viewer, request.club))
            page = _page_of(rows, viewer, offset, request.limit)
        else:
            page = await self.store.boards.page(daily, viewer, offset, request.limit)
        accounts = await self.store.players.accounts([viewer, *(row.player for row in page.rows)])
        attempt = None if page.me else await self.store.histories.get(viewer, daily)
        my_band = band_of(page.me.result) if page.me else None
        board: answers.Leaderboard = {
            "type": "leaderboard",
            "challenge": daily.challenge,
            "date": str(daily.date),
            "total": page.total,
            "offset": page.offset,
            "entries": [_entry(row, accounts) for row in page.rows],
            "me": _entry(page.me, accounts) if page.me else None,
            "off_board": off_board(accounts[viewer], attempt),
            "histogram": [
                {"label": band.label, "won": band.won, "count": count, "mine": band is my_band}
                for band, count in zip(BANDS, page.band_counts, strict=True)
            ],
            "rules": daily.rules.options,
            "difficulty": difficulty,
            "seed_sha256": seed_hash(seed) if seed else None,
        }
        if seed and now >= daily.closes_at:
            board["seed"] = seed
        return board


def _page_of(rows: list[Row], viewer: str, offset: int, limit: int) -> Page:
    me = next((row for row in rows if row.player == viewer), None)
    if offset == AROUND_VIEWER:
        offset = max(0, rows.index(me) - limit // 2) if me else 0
    counts = Counter(band_of(row.result) for row in rows)
    return Page(len(rows), offset, rows[offset : offset + limit], me, [counts[band] for band in BANDS])


def _entry(row: Row, accounts: dict[str, Account]) -> answers.Entry:
    return {
        "rank": row.rank,
        "player": player_view(accounts[row.player]),
        "status": "won" if row.result.won else "lost",
        "home": row.result.home,
        "elapsed_ms": row.result.elapsed_ms,
        "game": row.game,
    }
