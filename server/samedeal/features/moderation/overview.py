"""What a moderator's page shows."""

from collections.abc import Mapping

from samedeal.core.capacity import Capacity
from samedeal.core.games.rulings import Rulings
from samedeal.core.health import Health
from samedeal.core.players.store import PlayerStore
from samedeal.core.solver_pool import SolverPool
from samedeal.core.wiring import Service
from samedeal.features.moderation.store import REPORTED_GAMES, Action, ModerationStore, Reports
from samedeal.model.account import Account
from samedeal.model.flag import Flag
from samedeal.model.history import HELD
from samedeal.model.view import player_view, result_view
from samedeal_protocol import answers

SHOWN = 30
"""Of each list. Flags and reports that are dealt with make room for the next."""


class Overview(Service):
    store: ModerationStore
    rulings: Rulings
    players: PlayerStore
    health: Health
    capacity: Capacity
    solver: SolverPool

    async def page(self, offset: int) -> answers.Admin:
        flags = await self.rulings.waiting(REPORTED_GAMES, SHOWN)
        reported = await self.store.result_reports([flag.game for flag in flags])
        reports = sorted((await self.store.reports()).items(), key=lambda item: -len(item[1]))
        shown = list(reversed((await self.store.latest(offset, SHOWN)).items()))
        standing = await self.store.standing(*(action.player for _, action in shown))
        latest = {action.subject: number for number, action in standing.items()}
        accounts = await self.players.accounts(
            [
                *(flag.player for flag in flags),
                *(player for player, _ in reports[:SHOWN]),
                *(who for _, one in shown for who in (one.player, one.by, one.undone_by) if who is not None),
            ]
        )
        return {
            "type": "admin",
            "flags": [flag_view(flag, accounts[flag.player], reported) for flag in flags],
            "total_flags": await self.rulings.count_waiting(REPORTED_GAMES),
            "reports": [
                {
                    "player": player_view(accounts[player]),
                    "reports": len(seen),
                    "names": sorted(set(seen.values())),
                    "banned": accounts[player].banned,
                }
                for player, seen in reports[:SHOWN]
            ],
            "total_reports": len(reports),
            "actions": [
                _action_view(number, action, accounts, latest.get(action.subject) == number)
                for number, action in shown
            ],
            "total_actions": await self.store.count(),
            "health": {
                "sockets": self.health.sockets,
                "solver_queue": self.solver.waiting,
                "takes_writes": self.health.redis_takes_writes,
                "memory_percent": round(100 * self.capacity.share_used) if self.capacity.share_used else None,
                "uptime_s": self.health.uptime_s,
            },
        }


def flag_view(flag: Flag, account: Account, reported: Mapping[str, Reports]) -> answers.Flagged:
    reports = reported.get(flag.game, Reports())
    return {
        "game": flag.game,
        "player": player_view(account),
        "at": flag.at,
        "event": flag.event,
        "result": result_view(flag.result),
        "moves": flag.moves,
        "held": next((held for held in HELD if held == flag.ruling), None),
        "reports": reports.by_players,
        "reported_by_site": reports.by_site,
        "can_hide": flag.can_hide and flag.ruling != "hidden",
    }


def _action_view(
    number: int, action: Action, accounts: dict[str, Account], is_latest: bool
) -> answers.AdminAction:
    return {
        "number": number,
        "at": action.at,
        "verb": action.verb,
        "player": player_view(accounts[action.player]),
        "game": action.game,
        "former_name": action.name,
        "by": None if action.by is None else player_view(accounts[action.by]),
        "undone": action.undone,
        "undone_by": None if action.undone_by is None else player_view(accounts[action.undone_by]),
        "can_undo": is_latest and not action.changes_rights,
    }
