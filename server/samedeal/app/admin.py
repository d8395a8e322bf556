"""`samedeal admin`: what each command does, and the lines that it prints."""

import datetime
from collections.abc import Awaitable, Callable

from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.accounts.invites import LASTS_DAYS, Invites
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.store import EventStore
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import Action
from samedeal.language.names import friendly_name
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.site import ADDRESS, Site
from samedeal_protocol.errors import Refusal
from samedeal_protocol.notation import read_name

Command = Callable[["Admin"], Awaitable[list[str]]]
_WHY = {"too_fast": "too fast", "copied": "copied"}


def administer(settings: Settings, command: Command) -> list[str]:
    async def work(node: Node) -> list[str]:
        await node.open()
        try:
            return await command(node.services[Admin])
        except Unavailable:
            raise
        except Refusal as refusal:
            raise CannotStart(refusal.message) from None

    check_has_data(settings)
    return with_node(settings, work)


def id_in(typed: str) -> str:
    """An id, alone or at the end of its link."""
    return typed.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower()


class Admin(Service):
    settings: Settings
    site: Site
    players: PlayerStore
    moderation: Moderation
    invites: Invites
    events: EventLifecycle
    event_store: EventStore

    async def set_featured(self, typed: str, featured: bool) -> list[str]:
        code = id_in(typed).upper()
        name = (await self.events.get(code)).event.name if featured else code
        await self.event_store.set_featured(code, featured)
        return [f'"{name}" is {"now" if featured else "not"} on the home page.']

    async def invite(self) -> list[str]:
        address = self.settings.public_url or await self.site.get(ADDRESS) or ""
        link = f"{address}/invite/{await self.invites.make()}"
        return [link, f"Anyone who opens it in the next {LASTS_DAYS} days gets a player."]

    async def cancel_invites(self, link: str | None) -> list[str]:
        count = await self.invites.cancel(link)
        if link is not None and not count:
            raise CannotStart("That is no open link from `admin invite`. A club's owner replaces its link.")
        return [f"Invites cancelled: {count}. Whoever has a player keeps it."]

    async def flags(self) -> list[str]:
        lines = []
        for flag in await self.moderation.flags():
            play = f"{flag.result.home} cards in {flag.result.elapsed_ms / 1000:.1f} s, {flag.moves} moves"
            why = _WHY.get(flag.ruling or "", "reported")
            lines.append(f"{flag.game}  {why}  {flag.event}  {play}  {await self._who(flag.player)}")
        return lines or ["No result is flagged."]

    async def reports(self) -> list[str]:
        lines = []
        for player, seen in sorted((await self.moderation.reports()).items(), key=lambda item: -len(item[1])):
            names = ", ".join(f'"{name}"' for name in sorted(set(seen.values())))
            lines.append(f"{await self._who(player)}  reported by {len(seen)} as {names}")
        return lines or ["No name is reported."]

    async def log(self) -> list[str]:
        actions = await self.moderation.actions()
        lines = []
        for number, action in actions.items():
            line = f"{number}  {_when(action.at)}  {await self._describe(action)}"
            if action.by is not None:
                line += f"  by {await self._who(action.by)}"
            if action.undone:
                by = "" if action.undone_by is None else f" by {await self._who(action.undone_by)}"
                line += f"  (undone{by})"
            lines.append(line)
        return lines or ["Nothing has been done yet."]

    async def rename(self, player: str, typed: str | None) -> list[str]:
        try:
            name = friendly_name(self.settings.default_language) if typed is None else read_name(typed)
        except ValueError as error:
            raise CannotStart(f"NAME: {error}.") from None
        return await self.done(self.moderation.rename(player, name))

    async def done(self, acting: Awaitable[int]) -> list[str]:
        number = await acting
        action = (await self.moderation.actions())[number]
        return [
            f"Done: {await self._describe(action)}",
            f"This is action {number}, which `undo {number}` takes back.",
        ]

    async def undo(self, number: int) -> list[str]:
        return [f"Undone: {await self._describe(await self.moderation.undo(number))}"]

    async def _describe(self, action: Action) -> str:
        game = f"{action.game} of " if action.game else ""
        former_name = f', from "{action.name}"' if action.name and not action.undone else ""
        return f"{action.verb} {game}{await self._who(action.player)}{former_name}"

    async def _who(self, player: str) -> str:
        return f'{player} "{(await self.players.account(player)).name}"'


def _when(at: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
