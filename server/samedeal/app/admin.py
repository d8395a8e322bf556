"""`samedeal admin`: what each command does, and the lines that it prints."""

import datetime
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import Action
from samedeal.language.names import friendly_name
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart, Unavailable
from samedeal_protocol.errors import Refusal
from samedeal_protocol.notation import read_name


class Services(Protocol):
    @property
    def moderation(self) -> Moderation: ...


class _Services(NamedTuple):
    moderation: Moderation


Command = Callable[[Services], Awaitable[list[str]]]


def administer(settings: Settings, command: Command) -> list[str]:
    return _run(settings, lambda node: command(_Services(node.features.moderation.service)))


def run(settings: Settings, command: Command) -> list[str]:
    """As `administer`, for a command that needs the deprecated `Node.services`."""
    return _run(settings, lambda node: command(node.services))


def set_featured(settings: Settings, typed: str, featured: bool) -> list[str]:
    async def command(node: Node) -> list[str]:
        events, code = node.features.events, id_in(typed).upper()
        name = (await events.lifecycle.get(code)).event.name if featured else code
        await events.listings.set_featured(code, featured)
        return [f'"{name}" is {"now" if featured else "not"} on the home page.']

    return _run(settings, command)


def _run(settings: Settings, command: Callable[[Node], Awaitable[list[str]]]) -> list[str]:
    async def work(node: Node) -> list[str]:
        await node.core.migrations.run()
        try:
            return await command(node)
        except Unavailable:
            raise
        except Refusal as refusal:
            raise CannotStart(refusal.message) from None

    check_has_data(settings)
    return with_node(settings, work)


def id_in(typed: str) -> str:
    """An id, alone or at the end of its link."""
    return typed.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower()


async def flags(services: Services) -> list[str]:
    lines = []
    for flag in await services.moderation.flags():
        play = f"{flag.result.home} cards in {flag.result.elapsed_ms / 1000:.1f} s, {flag.moves} moves"
        lines.append(f"{flag.game}  {flag.event}  {play}  {await _who(services, flag.player)}")
    return lines or ["No result is flagged."]


async def reports(services: Services) -> list[str]:
    lines = []
    for player, seen in sorted((await services.moderation.reports()).items(), key=lambda item: -len(item[1])):
        names = ", ".join(f'"{name}"' for name in sorted(set(seen.values())))
        lines.append(f"{await _who(services, player)}  reported by {len(seen)} as {names}")
    return lines or ["No name is reported."]


async def log(services: Services) -> list[str]:
    actions = await services.moderation.actions()
    lines = []
    for number, action in actions.items():
        line = f"{number}  {_when(action.at)}  {await _describe(services, action)}"
        if action.by is not None:
            line += f"  by {await _who(services, action.by)}"
        if action.undone:
            by = "" if action.undone_by is None else f" by {await _who(services, action.undone_by)}"
            line += f"  (undone{by})"
        lines.append(line)
    return lines or ["Nothing has been done yet."]


async def rename(services: Services, player: str, typed: str | None) -> list[str]:
    try:
        name = friendly_name(Settings().default_language) if typed is None else read_name(typed)
    except ValueError as error:
        raise CannotStart(f"NAME: {error}.") from None
    return await done(services, services.moderation.rename(player, name))


async def set_moderator(services: Services, typed: str, granted: bool) -> list[str]:
    return await done(services, services.moderation.set_moderator(id_in(typed), granted))


async def done(services: Services, acting: Awaitable[int]) -> list[str]:
    number = await acting
    action = (await services.moderation.actions())[number]
    return [
        f"Done: {await _describe(services, action)}",
        f"This is action {number}, which `undo {number}` takes back.",
    ]


async def undo(services: Services, number: int) -> list[str]:
    return [f"Undone: {await _describe(services, await services.moderation.undo(number))}"]


async def _describe(services: Services, action: Action) -> str:
    game = f"{action.game} of " if action.game else ""
    former_name = f', from "{action.name}"' if action.name and not action.undone else ""
    return f"{action.verb} {game}{await _who(services, action.player)}{former_name}"


async def _who(services: Services, player: str) -> str:
    return f'{player} "{(await services.moderation.players.account(player)).name}"'


def _when(at: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
