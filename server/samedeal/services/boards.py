"""Leaderboards."""

import datetime

from samedeal.model.daily import Daily, seed_hash
from samedeal.model.histogram import BANDS, band_of
from samedeal.services.base import Service
from samedeal.services.dealer import Dealer
from samedeal.store.boards import AROUND_VIEWER, Row
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName
from samedeal_protocol.requests import Leaderboard


class Boards(Service):
    def __init__(self, dealer: Dealer) -> None:
        super().__init__(dealer)
        self._dealer = dealer

    def daily(self, challenge: ChallengeName, date: datetime.date | None) -> Daily:
        today = Daily.at(challenge, self.clock.now())
        if date and date > today.date:
            raise Refusal("bad_message", f"date: {date} has not come yet; today is {today.date} in UTC")
        return Daily(challenge, date or today.date)

    async def page(self, viewer: str, request: Leaderboard) -> answers.Leaderboard:
        daily, now = self.daily(request.challenge, request.date), self.clock.now()
        if now < daily.next_at:
            await self._dealer.daily_deal(
                daily
            )  # today's hash is public from the start, so its seed is fixed now
        seed, difficulty = await self.store.dailies.deal(daily)
        offset = AROUND_VIEWER if request.around_me else request.offset
        page = await self.store.boards.page(daily, viewer, offset, request.limit)
        names = await self.store.players.names([viewer, *(row.player for row in page.rows)])
        my_band = band_of(page.me.result) if page.me else None
        board: answers.Leaderboard = {
            "type": "leaderboard",
            "challenge": daily.challenge,
            "date": str(daily.date),
            "total": page.total,
            "offset": page.offset,
            "entries": [_entry(row, names) for row in page.rows],
            "me": _entry(page.me, names) if page.me else None,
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


def _entry(row: Row, names: dict[str, str]) -> answers.Entry:
    return {
        "rank": row.rank,
        "player": {"id": row.player, "name": names[row.player]},
        "status": "won" if row.result.won else "lost",
        "home": row.result.home,
        "elapsed_ms": row.result.elapsed_ms,
        "game": row.game,
    }
