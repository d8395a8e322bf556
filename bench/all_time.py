"""Ten people keep asking for the All time table of a year-old club of 200, under the limits as shipped."""

import asyncio
import datetime
import random
import time
from dataclasses import replace
from statistics import median

from bench.bystander import idle, timing
from bench.rig import Figure, Socket, add_attempts, behind, samedeal, sockets
from samedeal.features.clubs.store import ClubStore
from samedeal.model.calendar import DAY_MS
from samedeal.model.club import ID_LENGTH
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.result import Result

MEMBERS, ASKERS, DAYS, SECONDS = 200, 10, 365, 30
_PAUSE_S = 1


async def all_time() -> list[Figure]:
    chance, waits_s, refusals = random.Random(1), list[float](), list[str]()

    async def keep_asking(socket: Socket) -> None:
        while time.monotonic() < until:
            began = time.monotonic()
            try:
                assert (await socket.ask(type="season", club=code, period="all"))["total"] >= MEMBERS - ASKERS
                waits_s.append(time.monotonic() - began)
            except RuntimeError as refusal:
                refusals.append(str(refusal))
            await asyncio.sleep(_PAUSE_S)

    with samedeal(limits=True) as target:
        async with sockets(target, ASKERS) as askers:
            code = (await askers[0].ask(type="club_create", name="Large"))["club"]
            async with behind(target) as node:
                dates = [node.clock.today() - datetime.timedelta(days) for days in range(1, DAYS + 1)]
                results = {
                    Daily(challenge, date): [
                        Result(chance.choice((52, 52, 9, 20)), chance.randrange(60_000, 600_000))
                        for _ in range(MEMBERS - ASKERS)
                    ]
                    for date in dates
                    for challenge in CHALLENGES
                }
                await add_attempts(node, results)
                store = node.services[ClubStore]
                async with node.core.database.transaction():
                    club = await store.get(code[:ID_LENGTH])
                    assert club
                    founded_at = node.clock.now() - (DAYS + 1) * DAY_MS
                    full = replace(club, founded_at=founded_at)
                    for player in [
                        *(f"{n:012}" for n in range(MEMBERS - ASKERS)),
                        *(one.id for one in askers),
                    ]:
                        full = full.joined_by(player)
                    await store.write(full, club, founded_at)
            quiet = {what: await idle(target, what) for what in ("moves", "home")}
            async with timing(target) as moves, timing(target, "home") as home:
                until = time.monotonic() + SECONDS
                await asyncio.gather(*map(keep_asking, askers))
    answered = f"{len(waits_s)} answered, {len(refusals)} refused"
    if waits_s:
        answered += f"; median {median(waits_s):.2f} s, worst {max(waits_s):.1f} s"
    return [
        Figure(f"All time, of {sum(map(len, results.values())):,} results", answered),
        *(
            Figure(
                f"  a bystander's {what}",
                f"{waits}; {waits.refused} of {len(waits.ms)} refused (idle: {quiet[what]})",
                "none refused, p99 100 ms",
                not waits.refused and waits.p99 < 100,
            )
            for what, waits in (("moves", moves), ("home", home))
        ),
    ]
