"""What moderators do about flags and reports. Each action is logged first, with all that it replaces."""

from dataclasses import dataclass, replace
from typing import Literal

from samedeal.core.clock import Clock
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.store import PlayerStore
from samedeal.features.accounts.service import Accounts
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.leaderboards.entries import BoardEntries
from samedeal.features.moderation.store import Action, Flag, ModerationStore
from samedeal.features.ratings.service import Ratings
from samedeal.model.account import Account
from samedeal.model.calendar import DAY_MS
from samedeal.model.daily import Daily
from samedeal.model.history import Attempt, Withheld
from samedeal_protocol.errors import Refusal

NAME_LOCK_MS = 30 * DAY_MS


@dataclass(kw_only=True)
class Moderation:
    store: ModerationStore
    accounts: Accounts
    history: HistoryStore
    entries: BoardEntries
    ratings: Ratings
    games: GameStore
    players: PlayerStore
    hooks: Hooks
    clock: Clock
    by: str | None = None
    """The moderator who is acting, or None for the operator."""

    async def as_moderator(self, player: str) -> "Moderation":
        account = await self.players.account(player)
        if account.banned or not account.moderator:
            raise Refusal.of("moderators_only")
        return replace(self, by=player)

    async def set_moderator(self, player: str, granted: bool) -> int:
        await self._account(player)
        number = await self._log_once(Action("grant" if granted else "revoke", player, self.clock.now()))
        await self.players.keep(player)
        await self.players.update(player, moderator=granted)
        await self.accounts.announce_change(player)
        return number

    async def flags(self) -> list[Flag]:
        return await self.store.flags()

    async def reports(self) -> dict[str, dict[str, str]]:
        return await self.store.reports()

    async def actions(self) -> dict[int, Action]:
        return await self.store.actions()

    async def report(self, reporter: str, player: str) -> None:
        (await self.players.account(reporter)).check_not_banned()
        account = await self._account(player)
        await self.store.add_reports(player, {reporter: account.name})
        await self._erase_if_deleted(player, reporter)

    async def approve(self, game_id: str) -> int:
        flag = await self.store.flag_on(game_id)
        if flag is None:
            raise Refusal.of("no_such_flag", game=game_id)
        return await self._decide("approve", flag.player, game_id, flag)

    async def hide(self, game_id: str) -> int:
        flag, archived = await self.store.flag_on(game_id), await self.games.archived(game_id)
        player = flag.player if flag else archived.owner if archived else None
        if player is None:
            raise Refusal.of("nothing_to_hide", game=game_id)
        return await self._decide("hide", player, game_id, flag)

    async def rename(self, player: str, name: str) -> int:
        account, now = await self._account(player), self.clock.now()
        reports = (await self.store.reports()).get(player, {})
        number = await self._log(
            Action(
                "rename",
                player,
                now,
                name=account.name,
                name_locked_until=account.name_locked_until,
                reports=reports,
            )
        )
        await self._name(player, name, now + NAME_LOCK_MS)
        await self.store.drop_reports(player, reports)
        return number

    async def dismiss(self, player: str) -> int:
        reports = (await self.store.reports()).get(player)
        if not reports:
            raise Refusal.of("no_reports", player=player)
        number = await self._log(Action("dismiss", player, self.clock.now(), reports=reports))
        await self.store.drop_reports(player, reports)
        return number

    async def ban(self, player: str) -> int:
        if (await self._account(player)).moderator and self.by:
            raise Refusal.of("operator_only")
        number = await self._log_once(Action("ban", player, self.clock.now()))
        await self._set_ban(player, True)
        return number

    async def undo(self, number: int) -> Action:
        actions = await self.store.actions()
        action = actions.get(number)
        if action is None:
            raise Refusal.of("no_such_action", number=number)
        if action.undone:
            raise Refusal.of("already_undone", number=number)
        *_, latest = (
            n for n, other in actions.items() if other.subject == action.subject and not other.undone
        )
        if latest != number:
            raise Refusal.of("undo_later_first", number=latest)
        if action.changes_rights and self.by:
            raise Refusal.of("operator_only")
        undone = actions[number] = action._replace(undone=True, undone_by=self.by)
        if action.changes_rights:
            rights = [
                one.verb for one in actions.values() if one.subject == action.subject and not one.undone
            ]
            await self.players.update(action.player, moderator=rights[-1:] == ["grant"])
            await self.accounts.announce_change(action.player)
        if action.verb == "ban":
            await self._set_ban(action.player, False)
        if action.game:
            await self._withhold(action.game, action.withheld)
        if action.flag and action.verb == "approve":
            await self._adjust_ratings(action.flag, number, back=True)
        if action.flag:
            await self.store.raise_flag(action.flag)
        if action.game:
            await self.store.set_verdict(action.game, actions.values())
        if action.name:
            await self._name(action.player, action.name, action.name_locked_until)
        await self.store.add_reports(action.player, action.reports or {})
        await self.store.log(undone, number)
        await self._erase_if_deleted(action.player, *action.reports or ())
        return undone

    async def _decide(
        self, verb: Literal["approve", "hide"], player: str, game_id: str, flag: Flag | None
    ) -> int:
        found = await self._attempt(game_id)
        action = Action(verb, player, self.clock.now(), game_id, found[2].withheld if found else None, flag)
        number = await self._log_once(action)
        await self.store.set_verdict(game_id, [action])
        await self._withhold(game_id, None if verb == "approve" else "hidden")
        if flag and verb == "approve":
            await self._adjust_ratings(flag, number, back=False)
        await self.store.lower_flag(game_id)
        return number

    async def _log_once(self, action: Action) -> int:
        """Giving a command again finishes one that was cut short, and is the same action."""
        for number, earlier in reversed((await self.store.actions()).items()):
            if earlier.subject == action.subject and not earlier.undone:
                return number if earlier.verb == action.verb else await self._log(action)
        return await self._log(action)

    async def _log(self, action: Action) -> int:
        number = await self.store.log(action._replace(by=self.by))
        if await self._erase_if_deleted(action.player):
            raise Refusal.of("unknown_player_id", player=action.player)
        return number

    async def _erase_if_deleted(self, *players: str) -> bool:
        """Takes back what was written about a player while they were being deleted."""
        deleted = [player for player in players if not await self.players.exists(player)]
        for player in deleted:
            await self.store.erase(player)
        return bool(deleted)

    async def _adjust_ratings(self, flag: Flag, number: int, back: bool) -> None:
        if flag.ladder and flag.changes:
            mark = f"{'undo' if back else 'approve'}:{number}"
            for player, change in flag.changes.items():
                await self.ratings.adjust(player, flag.ladder, change.reversed if back else change, mark)

    async def _account(self, player: str) -> Account:
        account = await self.players.account(player)
        if not account.exists:
            raise Refusal.of("unknown_player_id", player=player)
        return account

    async def _attempt(self, game_id: str) -> tuple[str, Daily, Attempt] | None:
        archived = await self.games.archived(game_id)
        attempt = archived and await self.history.get(archived.owner, archived.daily)
        return (archived.owner, archived.daily, attempt) if archived and attempt else None

    async def _withhold(self, game_id: str, withheld: Withheld | None) -> None:
        if found := await self._attempt(game_id):
            player, daily, attempt = found
            await self.history.replace(player, daily, attempt._replace(withheld=withheld))
            await self.entries.update(player, daily, game_id)

    async def _name(self, player: str, name: str, locked_until: int) -> None:
        await self.players.update(player, name_locked_until=locked_until)
        await self.accounts.set_name(player, name)

    async def _set_ban(self, player: str, banned: bool) -> None:
        await self.players.update(player, banned=banned)
        await self.hooks.run(lambda feature: feature.on_standing_changed, player)
