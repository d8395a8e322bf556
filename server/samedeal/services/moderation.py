"""What the operator does about flags and reports. Each action is logged first, with all that it replaces."""

from typing import Literal

from samedeal.model.account import Account
from samedeal.model.daily import DAY_MS, Daily
from samedeal.model.history import Attempt, Withheld
from samedeal.services.accounts import Accounts
from samedeal.services.base import Service
from samedeal.services.crediting import Crediting
from samedeal.services.listing import Listing
from samedeal.store.desk import Action, Flag
from samedeal_protocol.errors import Refusal

NAME_LOCK_MS = 30 * DAY_MS


class Moderation(Service):
    def __init__(self, accounts: Accounts, listing: Listing, crediting: Crediting) -> None:
        super().__init__(accounts)
        self._accounts = accounts
        self._listing = listing
        self._crediting = crediting

    async def report(self, reporter: str, player: str) -> None:
        (await self.store.players.account(reporter)).check_not_banned()
        account = await self._account(player)
        await self.store.desk.add_reports(player, {reporter: account.name})

    async def approve(self, game_id: str) -> int:
        flag = await self.store.desk.flag_on(game_id)
        if flag is None:
            raise Refusal("not_found", f"There is no flag on the game {game_id}.")
        return await self._decide("approve", flag.player, game_id, flag)

    async def hide(self, game_id: str) -> int:
        flag, archived = await self.store.desk.flag_on(game_id), await self.store.games.archived(game_id)
        player = flag.player if flag else archived.owner if archived else None
        if player is None:
            raise Refusal(
                "not_found", f"The game {game_id} is neither flagged nor an ended attempt at a daily."
            )
        return await self._decide("hide", player, game_id, flag)

    async def rename(self, player: str, name: str) -> int:
        account, now = await self._account(player), self.clock.now()
        reports = (await self.store.desk.reports()).get(player, {})
        number = await self.store.desk.log(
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
        await self.store.desk.drop_reports(player, reports)
        return number

    async def dismiss(self, player: str) -> int:
        reports = (await self.store.desk.reports()).get(player)
        if not reports:
            raise Refusal("not_found", f"Nobody has reported the player {player}.")
        number = await self.store.desk.log(Action("dismiss", player, self.clock.now(), reports=reports))
        await self.store.desk.drop_reports(player, reports)
        return number

    async def ban(self, player: str) -> int:
        await self._account(player)
        number = await self._log_once(Action("ban", player, self.clock.now()))
        await self._set_ban(player, True)
        return number

    async def undo(self, number: int) -> Action:
        desk = self.store.desk
        actions = await desk.actions()
        action = actions.get(number)
        if action is None:
            raise Refusal("not_found", f"There is no action {number}.")
        if action.undone:
            raise Refusal("not_allowed", f"Action {number} has been undone already.")
        for later, other in reversed(actions.items()):
            if later > number and other.subject == action.subject and not other.undone:
                raise Refusal("not_allowed", f"Undo action {later} first: it came after this one.")
        if action.verb == "ban":
            await self._set_ban(action.player, False)
        if action.game:
            await self._withhold(action.game, action.withheld)
        if action.flag and action.verb == "approve":
            await self._adjust_ratings(action.flag, number, back=True)
        if action.flag:
            await desk.raise_flag(action.flag)
        if action.name:
            await self._name(action.player, action.name, action.name_locked_until)
        await desk.add_reports(action.player, action.reports or {})
        undone = action._replace(undone=True)
        await desk.log(undone, number)
        return undone

    async def _decide(
        self, verb: Literal["approve", "hide"], player: str, game_id: str, flag: Flag | None
    ) -> int:
        found = await self._attempt(game_id)
        action = Action(verb, player, self.clock.now(), game_id, found[2].withheld if found else None, flag)
        number = await self._log_once(action)
        await self._withhold(game_id, None if verb == "approve" else "hidden")
        if flag and verb == "approve":
            await self._adjust_ratings(flag, number, back=False)
        await self.store.desk.lower_flag(game_id)
        return number

    async def _log_once(self, action: Action) -> int:
        """Giving a command again finishes one that was cut short, and is the same action."""
        for number, earlier in reversed((await self.store.desk.actions()).items()):
            if earlier.subject == action.subject and not earlier.undone:
                return number if earlier.verb == action.verb else await self.store.desk.log(action)
        return await self.store.desk.log(action)

    async def _adjust_ratings(self, flag: Flag, number: int, back: bool) -> None:
        if flag.ladder and flag.changes:
            mark = f"{'undo' if back else 'approve'}:{number}"
            for player, change in flag.changes.items():
                await self._crediting.adjust(player, flag.ladder, change.reversed if back else change, mark)

    async def _account(self, player: str) -> Account:
        account = await self.store.players.account(player)
        if not account.exists:
            raise Refusal(
                "not_found", f"There is no player with the id {player}. A profile's link ends in it."
            )
        return account

    async def _attempt(self, game_id: str) -> tuple[str, Daily, Attempt] | None:
        archived = await self.store.games.archived(game_id)
        attempt = archived and await self.store.histories.get(archived.owner, archived.daily)
        return (archived.owner, archived.daily, attempt) if archived and attempt else None

    async def _withhold(self, game_id: str, withheld: Withheld | None) -> None:
        if found := await self._attempt(game_id):
            player, daily, attempt = found
            await self.store.histories.replace(player, daily, attempt._replace(withheld=withheld))
            await self._listing.post(player, daily, game_id)

    async def _name(self, player: str, name: str, locked_until: int) -> None:
        await self.store.players.update(player, name_locked_until=locked_until)
        await self._accounts.set_name(player, name)

    async def _set_ban(self, player: str, banned: bool) -> None:
        await self.store.players.update(player, banned=banned)
        await self._listing.post_all(player)
