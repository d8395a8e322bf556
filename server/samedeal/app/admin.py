"""`samedeal admin`: what each command does, and the lines that it prints."""

import datetime
from collections.abc import Awaitable, Callable

from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.features.accounts.invites import LASTS_DAYS, Invites
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.store import EventStore
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import Action
from samedeal.language.names import friendly_name
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.site import ADDRESS
from samedeal_protocol.errors import Refusal
from samedeal_protocol.notation import read_name

Command = Callable[[Moderation], Awaitable[list[str]]]
_WHY = {"too_fast": "too fast", "copied": "copied"}


def administer(settings: Settings, command: Command) -> list[str]:
    return _run(settings, lambda node: command(node.services[Moderation]))


def set_featured(settings: Settings, typed: str, featured: bool) -> list[str]:
    async def command(node: Node) -> list[str]:
        code = id_in(typed).upper()
        name = (await node.services[EventLifecycle].get(code)).event.name if featured else code
        await node.services[EventStore].set_featured(code, featured)
        return [f'"{name}" is {"now" if featured else "not"} on the home page.']

    return _run(settings, command)


def invite(settings: Settings) -> list[str]:
    async def command(node: Node) -> list[str]:
        address = settings.public_url or await node.core.site.get(ADDRESS) or ""
        link = f"{address}/invite/{await node.services[Invites].make()}"
        return [link, f"Anyone who opens it in the next {LASTS_DAYS} days gets a player."]

    return _run(settings, command)


def cancel_invites(settings: Settings, link: str | None) -> list[str]:
    async def command(node: Node) -> list[str]:
        count = await node.services[Invites].cancel(link)
        if link is not None and not count:
            raise CannotStart("That is no open link from `admin invite`. A club's owner replaces its link.")
        return [f"Invites cancelled: {count}. Whoever has a player keeps it."]

    return _run(settings, command)


def _run(settings: Settings, command: Callable[[Node], Awaitable[list[str]]]) -> list[str]:
    async def work(node: Node) -> list[str]:
        await node.open()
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


async def flags(moderation: Moderation) -> list[str]:
    lines = []
    for flag in await moderation.flags():
        play = f"{flag.result.home} cards in {flag.result.elapsed_ms / 1000:.1f} s, {flag.moves} moves"
        why = _WHY.get(flag.ruling or "", "reported")
        lines.append(f"{flag.game}  {why}  {flag.event}  {play}  {await _who(moderation, flag.player)}")
    return lines or ["No result is flagged."]


async def reports(moderation: Moderation) -> list[str]:
    lines = []
    for player, seen in sorted((await moderation.reports()).items(), key=lambda item: -len(item[1])):
        names = ", ".join(f'"{name}"' for name in sorted(set(seen.values())))
        lines.append(f"{await _who(moderation, player)}  reported by {len(seen)} as {names}")
    return lines or ["No name is reported."]


async def log(moderation: Moderation) -> list[str]:
    actions = await moderation.actions()
    lines = []
    for number, action in actions.items():
        line = f"{number}  {_when(action.at)}  {await _describe(moderation, action)}"
        if action.by is not None:
            line += f"  by {await _who(moderation, action.by)}"
        if action.undone:
            by = "" if action.undone_by is None else f" by {await _who(moderation, action.undone_by)}"
            line += f"  (undone{by})"
        lines.append(line)
    return lines or ["Nothing has been done yet."]


async def rename(moderation: Moderation, player: str, typed: str | None) -> list[str]:
    try:
        name = friendly_name(Settings().default_language) if typed is None else read_name(typed)
    except ValueError as error:
        raise CannotStart(f"NAME: {error}.") from None
    return await done(moderation, moderation.rename(player, name))


async def set_moderator(moderation: Moderation, typed: str, granted: bool) -> list[str]:
    return await done(moderation, moderation.set_moderator(id_in(typed), granted))


async def done(moderation: Moderation, acting: Awaitable[int]) -> list[str]:
    number = await acting
    action = (await moderation.actions())[number]
    return [
        f"Done: {await _describe(moderation, action)}",
        f"This is action {number}, which `undo {number}` takes back.",
    ]


async def undo(moderation: Moderation, number: int) -> list[str]:
    return [f"Undone: {await _describe(moderation, await moderation.undo(number))}"]


async def _describe(moderation: Moderation, action: Action) -> str:
    game = f"{action.game} of " if action.game else ""
    former_name = f', from "{action.name}"' if action.name and not action.undone else ""
    return f"{action.verb} {game}{await _who(moderation, action.player)}{former_name}"


async def _who(moderation: Moderation, player: str) -> str:
    return f'{player} "{(await moderation.players.account(player)).name}"'


def _when(at: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
