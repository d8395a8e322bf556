"""Converts flags, reports and the moderators' log."""

from typing import Any

from pydantic_core import from_json

from samedeal.app.conversion.source import Source
from samedeal.core.games.past import GAMES
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.store import GameStore
from samedeal.features.moderation.store import ACTIONS, LAST_ACTION, REPORTS, Action, action_row
from samedeal.model.rating import Change

_KEYS = [f"{{b0}}:admin:{name}" for name in ("flags", "reports", "actions", "verdicts")]


async def rulings(source: Source) -> None:
    flags, reports, actions, _ = await source.hashes(_KEYS)
    for flag in flags.values():
        if unsettled := await source.services[GameStore].get_open(from_json(flag)[0]):
            await source.core.settlement.record(unsettled)
    async with source.core.database.transaction(is_long=True):
        if last := actions.pop("last", None):
            await source.core.site.set(LAST_ACTION, last)
        for flag in flags.values():
            await _hold(source, from_json(flag))
        for pair, name in reports.items():
            player, reporter = pair.split()
            await _add_reports(source, player, {reporter: name}, cleared_by=0)
        for number in sorted(map(int, actions)):
            await _add_action(source, number, from_json(actions[str(number)]))
    await source.core.redis.call("UNLINK", *_KEYS)


async def _add_action(source: Source, number: int, stored: list[Any]) -> None:
    verb, player, at, game, withheld, flag, name, locked_until, reports, undone, *who = stored
    if not await source.known([player]):
        return
    by, undone_by = [
        one if one is None or await source.known([one]) else "" for one in (*who, None, None)[:2]
    ]
    if flag:
        await _hold(source, flag)
    before = (await source.services[Rulings].of([game])).get(game) if game else None
    before = "too_fast" if flag else withheld or (before if before == "approved" else None)
    action = Action(verb, player, at, game, before, name, locked_until, undone, by, undone_by)
    await source.insert(ACTIONS, [action_row(number, action)])
    if not undone:
        await _add_reports(source, player, reports or {}, cleared_by=number)
        if game:
            await source.services[Rulings].set(game, "approved" if verb == "approve" else "hidden")


async def _hold(source: Source, flag: list[Any]) -> None:
    game, player, at, occasion, (home, elapsed_ms), moves, ladder, changes = flag
    is_daily = not occasion.startswith(("rated race", "round"))
    if is_daily or not await source.known([player]):  # A daily's history has said that it is held.
        return
    result = {"home": home, "elapsed_ms": elapsed_ms, "moves": moves, "has_moved": True}
    kind = "race" if ladder else "event"  # Its replay may have expired.
    await source.insert(
        GAMES,
        [{"id": game, "owner": player, "kind": kind, "dealt_at": at - elapsed_ms, "ended_at": at, **result}],
    )
    await source.services[Rulings].hold(
        game, occasion, ladder, {one: Change(*step) for one, step in (changes or {}).items()}
    )


async def _add_reports(source: Source, player: str, names: dict[str, str], cleared_by: int) -> None:
    known = await source.known([player, *names])
    rows = [
        {"player": player, "reporter": one, "cleared_by": cleared_by, "name": names[one]}
        for one in known & names.keys()
    ]
    await source.insert(REPORTS, rows if player in known else [])
