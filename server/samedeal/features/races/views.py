"""A race's snapshot, as each viewer may have it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from samedeal.core.clock import Clock
from samedeal.core.games.rulings import Rulings
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.model import view
from samedeal.model.race import Race, RaceState
from samedeal_protocol import answers


class RaceViews(Service):
    players: PlayerStore
    visibility: Visibility
    clock: Clock
    rulings: Rulings

    async def snapshot(self, state: RaceState, viewer: str) -> answers.Race:
        ((snapshot, _),) = await self.snapshots(state, {viewer})
        return snapshot

    async def has_private_racer(self, race: Race) -> bool:
        return any(account.unlisted for account in (await self.players.accounts(list(race.seats))).values())

    async def snapshots(
        self, state: RaceState, viewers: Collection[str]
    ) -> list[tuple[answers.Race, set[str]]]:
        """Each different snapshot, with the viewers who get it."""
        race = state.race
        rulings = await self.rulings.of([race.seats[player] for player in race.too_fast])
        for player in [player for player in race.too_fast if rulings.get(race.seats[player]) == "approved"]:
            race = race.approving(player)
        accounts = await self.players.at_table([*race.seats, *race.removed])
        whole = view.race_view(replace(state, race=race), accounts, self.clock.now(), self.clock.calendar)
        for racer in whole["players"]:
            if rulings.get(race.seats[racer["id"]]) == "hidden":
                racer["hidden"] = True
        with_seed = (
            await self.visibility.may_have_seed(race.deal, viewers, race) if "seed" in whole else set()
        )
        private = frozenset(player for player, account in accounts.items() if account.unlisted)
        audiences: dict[tuple[bool, frozenset[str]], set[str]] = defaultdict(set)
        for viewer in viewers:
            unnamed = frozenset() if viewer in race.seats else private - {viewer}
            audiences[viewer in with_seed, unnamed].add(viewer)
        found = []
        for (has_seed, unnamed), audience in audiences.items():
            snapshot = view.without_names(whole, unnamed)
            if not has_seed:
                snapshot.pop("seed", None)
            found.append((snapshot, audience))
        return found
