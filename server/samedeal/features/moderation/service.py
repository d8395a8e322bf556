"""What moderators do about flags and reports. Each action is one transaction with its line in the log."""

from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Literal

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.moderation.store import REPORTED_GAMES, Action, ModerationStore
from samedeal.features.moderation.verdicts import Verdicts
from samedeal.features.seasons.days import DailyPoints
from samedeal.model.account import Account
from samedeal.model.calendar import DAY_MS
from samedeal.model.flag import Flag
from samedeal.model.history import HELD
from samedeal.store.database import Database
from samedeal.store.locks import ADMINISTRATION
from samedeal_protocol.errors import Refusal

NAME_LOCK_MS = 30 * DAY_MS


class Moderation(Service):
    database: Database
    store: ModerationStore
    rulings: Rulings
    verdicts: Verdicts
    games: Games
    visibility: Visibility
    players: PlayerStore
    changes: PlayerChanges
    clock: Clock
    settlement: Settlement
    points: DailyPoints
    by: str | None = None
    """The moderator who is acting, or None for the operator."""

    async def as_moderator(self, player: str) -> "Moderation":
        account = await self.players.account(player)
        if account.banned or not account.moderator:
            raise Refusal.of("moderators_only")
        return replace(self, by=player)

    async def flags(self) -> list[Flag]:
        return await self.rulings.waiting(REPORTED_GAMES)

    async def reports(self) -> dict[str, dict[str, str]]:
        return await self.store.reports()

    async def actions(self) -> dict[int, Action]:
        return await self.store.actions()

    async def report(self, reporter: str, player: str) -> None:
        async with self.database.transaction(reporter, player):
            (await self.players.account(reporter)).check_not_banned()
            await self.store.add_report(player, reporter, (await self._account(player)).name)

    async def report_result(self, reporter: str, game_id: str) -> None:
        """A report holds nothing, so that nobody can take a rival off the board."""
        if game := await self.games.find(game_id):  # A daily's result outlives its replay.
            await self.visibility.check_may_be_raced(game)
            await self.settlement.record(await self.games.time_out(game_id) or game)
        async with self.database.transaction(reporter):
            flag = await self.rulings.flag_on(game_id)
            if flag is None:
                raise Refusal.of("nothing_to_report") if game else Refusal.of("no_such_game")
            if flag.ruling != "hidden":
                await self.store.add_result_report(game_id, reporter)

    async def set_moderator(self, player: str, granted: bool) -> int:
        async with self._in_turn():
            await self._account(player)
            await self.changes.update(player, moderator=granted)
            await self.players.keep(player)
            return await self._log_once(Action("grant" if granted else "revoke", player, self.clock.now()))

    async def approve(self, game_id: str) -> int:
        async with self._in_turn():
            flag = await self.rulings.flag_on(game_id)
            if flag and flag.ruling not in HELD and await self.store.result_reports([game_id]):
                return await self.dismiss(game_id)
            if flag is None or flag.ruling not in HELD:
                raise Refusal.of("no_such_flag", game=game_id)
            return await self._decide("approve", flag)

    async def hide(self, game_id: str) -> int:
        async with self._in_turn():
            flag = await self.rulings.flag_on(game_id)
            if flag is None or not flag.can_hide:
                raise Refusal.of("nothing_to_hide", game=game_id)
            return await self._decide("hide", flag)

    async def rename(self, player: str, name: str) -> int:
        async with self._in_turn(), self.changes.changing(player):
            account, now = await self._account(player), self.clock.now()
            await self.players.update(player, name=name, name_locked_until=now + NAME_LOCK_MS)
            action = Action(
                "rename", player, now, name=account.name, name_locked_until=account.name_locked_until
            )
            return await self._clearing_reports(action)

    async def dismiss(self, subject: str) -> int:
        """Clears the reports on a result or on a name."""
        async with self._in_turn():
            if await self.store.result_reports([subject]) and (flag := await self.rulings.flag_on(subject)):
                return await self._clearing_reports(
                    Action("dismiss", flag.player, self.clock.now(), flag.game)
                )
            if not await self.store.reports(subject):
                raise Refusal.of("no_reports", player=subject)
            return await self._clearing_reports(Action("dismiss", subject, self.clock.now()))

    async def ban(self, player: str) -> int:
        async with self._in_turn():
            if (await self._account(player)).moderator and self.by:
                raise Refusal.of("operator_only")
            await self._set_ban(player, banned=True)
            return await self._log_once(Action("ban", player, self.clock.now()))

    async def undo(self, number: int) -> Action:
        async with self._in_turn():
            action = await self.store.action(number)
            if action is None:
                raise Refusal.of("no_such_action", number=number)
            if action.undone:
                raise Refusal.of("already_undone", number=number)
            *earlier, (latest, _) = await self._on_subject_of(action)
            if latest != number:
                raise Refusal.of("undo_later_first", number=latest)
            if action.changes_rights and self.by:
                raise Refusal.of("operator_only")

            if action.changes_rights:
                await self.changes.update(
                    action.player, moderator=bool(earlier and earlier[-1][1].verb == "grant")
                )
            elif action.verb == "ban":
                await self._set_ban(action.player, banned=False)
            elif (
                action.game and action.verb != "dismiss" and (flag := await self.rulings.flag_on(action.game))
            ):
                await self.verdicts.rule(flag, action.ruling)
            elif action.name:
                await self.changes.update(
                    action.player, name=action.name, name_locked_until=action.name_locked_until
                )
            await self.store.reopen_reports(number)
            undone = action._replace(undone=True, undone_by=self.by)
            await self.store.log(undone, number)
        return undone

    def _in_turn(self) -> AbstractAsyncContextManager[None]:
        return self.database.transaction(ADMINISTRATION)

    async def _set_ban(self, player: str, *, banned: bool) -> None:
        await self.changes.update(player, banned=banned)
        await self.points.forget(player)

    async def _decide(self, verb: Literal["approve", "hide"], flag: Flag) -> int:
        await self.verdicts.rule(flag, "approved" if verb == "approve" else "hidden")
        number = await self._log_once(Action(verb, flag.player, self.clock.now(), flag.game, flag.ruling))
        await self.store.clear_result_reports(flag.game, number)
        return number

    async def _clearing_reports(self, action: Action) -> int:
        number = await self.store.log(action._replace(by=self.by))
        if action.game:
            await self.store.clear_result_reports(action.game, number)
        else:
            await self.store.clear_reports(action.player, number)
        return number

    async def _log_once(self, action: Action) -> int:
        """A command that is given again is the same action."""
        for number, latest in (await self._on_subject_of(action))[-1:]:
            if latest.verb == action.verb:
                return number
        return await self.store.log(action._replace(by=self.by))

    async def _on_subject_of(self, action: Action) -> list[tuple[int, Action]]:
        standing = await self.store.standing(action.player)
        return [(number, other) for number, other in standing.items() if other.subject == action.subject]

    async def _account(self, player: str) -> Account:
        account = await self.players.account(player)
        if not account.exists:
            raise Refusal.of("unknown_player_id", player=player)
        return account
