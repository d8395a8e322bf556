"""Keeps the Python names of release cfc45b2 working, with a DeprecationWarning. Nothing else may use them.

The old modules are stand-ins that an import hook makes from `_MODULES`. `Node.services` and `Node.store`
are stand-ins too. Reading or setting a name on one reaches the thing that does that job now.
"""

import sys
import warnings
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, Generic, Literal, Protocol, TypeVar

# For each old module: where its names are now. `module` finds a name there; `old=module:new` renames one.
_MODULES = {
    "app.errand": "app.one_off",
    "net.caller": "compat Caller=compat:_OldCaller",
    "net.handlers": "compat",
    "net.handlers.account": "",
    "net.handlers.clubs": "",
    "net.handlers.games": "",
    "net.handlers.looking": "",
    "net.handlers.races": "",
    "net.handlers.registry": "compat Handler=core.routes:Handler AnyHandler=core.routes:Method",
    "services": "",
    "services.accounts": "features.accounts.service",
    "services.advice": "features.coaching.hints Advice=features.coaching.hints:Hints",
    "services.base": "compat Sieve=core.players.lists:StillCounted",
    "services.boards": "features.leaderboards.boards",
    "services.bots": "features.races.bots",
    "services.clubs": "features.clubs.service features.clubs.views",
    "services.crediting": "Crediting=features.ratings.service:Ratings",
    "services.daily": "features.dailies.service",
    "services.dealer": "features.deals.supply Dealer=features.deals.supply:DealSupply",
    "services.dealing": "Dealing=features.deals.choices:DealChoices",
    "services.doorman": "features.accounts.revocations Doorman=features.accounts.revocations:Revocations",
    "services.duels": "features.ghosts.duels features.ghosts.results",
    "services.feeds": "",
    "services.feeds.board": "features.leaderboards.feed",
    "services.feeds.feed": "core.feeds.feed",
    "services.feeds.game": "core.games.feed",
    "services.feeds.hub": "core.feeds.hub",
    "services.feeds.race": "features.races.feed",
    "services.ghosts": "features.ghosts.service features.ghosts.suggestions",
    "services.home": "features.home.service GAMES_LOOKED_AT=features.home.service:GAMES_SHOWN",
    "services.ladders": "features.ratings.ladders",
    "services.listing": "model.secrecy core.mirror Listing=features.leaderboards.entries:BoardEntries",
    "services.live": "features.spectating.live Live=features.spectating.live:LiveList",
    "services.matching": """features.matchmaking.service Matching=features.matchmaking.service:Matchmaking
        Seat=features.matchmaking.service:Search""",
    "services.mending": "compat",
    "services.moderation": "features.moderation.service",
    "services.play": "core.games.service Play=core.games.service:Games",
    "services.privacy": "features.accounts.export Privacy=core.players.erasure:Erasure",
    "services.profiles": "features.profiles.service model.view",
    "services.quotas": "core.quotas",
    "services.races": "features.races.service",
    "services.recent": "compat",
    "services.referee": "Referee=features.races.lifecycle:RaceLifecycle",
    "services.services": "Services=compat:_StandIn",
    "services.settling": "Settling=core.games.settlement:Settlement",
    "services.solver_pool": "core.solver_pool",
    "services.standings": "features.leaderboards.weeks Standings=features.leaderboards.weeks:Weeks",
    "services.sweeping": "core.scheduler Sweeping=core.scheduler:Scheduler",
    "services.upgrading": "core.migrations Upgrading=core.migrations:Migrations",
    "services.viewing": "features.spectating.replays Viewing=core.visibility:Visibility",
    "store.boards": """features.leaderboards.store Boards=features.leaderboards.store:BoardStore
        Page=features.leaderboards.store:BoardPage""",
    "store.careers": "Careers=core.players.careers:CareerStore",
    "store.claims": "core.players.claims",
    "store.clubs": "Clubs=features.clubs.store:ClubStore",
    "store.counters": "Counters=core.quotas:Quotas",
    "store.credentials": """features.accounts.credentials
        Credentials=features.accounts.credentials:CredentialStore""",
    "store.dailies": "Dailies=features.dailies.claims:AttemptClaims",
    "store.desk": "features.moderation.store Desk=features.moderation.store:ModerationStore",
    "store.due": "core.timers Due=core.timers:TimerStore Kind=compat:Kind",
    "store.duels": "features.ghosts.store Duels=features.ghosts.store:DuelStore",
    "store.games": "core.games.replay Games=core.games.store:GameStore",
    "store.histories": "Histories=features.dailies.history:HistoryStore",
    "store.keys": """store.buckets features.moderation.store features.spectating.store
        FORMAT=store.buckets:FORMAT_KEY DEALER=features.deals.pool:LEASE_KEY
        SIGN_OUTS=features.accounts.revocations:SIGN_OUTS
        game=core.games.store:game_key log=core.games.store:log_key archive=core.games.store:archive_key
        plan=features.coaching.store:plan_key review=features.coaching.store:review_key
        ghosts=features.ghosts.store:ghosts_key racing=features.ghosts.store:racing_key
        takers=features.ghosts.store:takers_key duel=features.ghosts.store:claim_key
        spare_ghosts=features.ghosts.store:spares_key race=features.races.store:race_key
        due=core.timers:due_key every_due=core.timers:every_due_key watchers=store.channels:watchers_key
        player=core.players.store:player_key counter=core.quotas:counter_key
        career=core.players.careers:career_key counted=core.players.careers:counted_key
        open_games=compat:_games_key open_races=compat:_races_key clubs=compat:_clubs_key
        attempt=features.dailies.claims:attempt_key history=features.dailies.history:history_key
        club=features.clubs.store:club_key ladder=features.ratings.store:ladder_key
        queue=features.matchmaking.store:queue_key pool=features.deals.pool:pool_key
        seed=compat:_seed_key difficulty=compat:_difficulty_key
        board=features.leaderboards.store:board_key
        board_games=features.leaderboards.store:board_games_key""",
    "store.ladders": "Ladders=features.ratings.store:LadderStore",
    "store.lane": "store.driver store.pipeline Lane=store.pipeline:Pipeline",
    "store.live": "features.spectating.store LiveSets=features.spectating.store:LiveStore",
    "store.notes": "Notes=features.coaching.store:CoachingStore",
    "store.players": "core.players.store Players=core.players.store:PlayerStore Listed=compat:Listed",
    "store.pool": "features.deals.pool",
    "store.queues": "features.matchmaking.store Queues=features.matchmaking.store:QueueStore",
    "store.races": "features.races.store Races=features.races.store:RaceStore",
    "store.records": "core.games.records features.races.records FORMAT=store.checks:FORMAT",
    "store.store": "Store=compat:_StandIn",
}
_STILL_PUBLIC = {"app.errand"}
_OLD_HANDLERS = {
    "account": "hello ping rename account new_code sign_in sign_out_others my_data delete_account report",
    "clubs": "club_create club club_join club_rename club_remove club_relink club_leave",
    "games": "play daily move act resume hint review export replay ghosts duel duel_find duel_start",
    "looking": "home watch live leaderboard standings ladder profile",
    "races": "race_create race_join race_start race_leave race_add_bot race_kick race_end race_rematch "
    "race_react quick_match",
}


def install() -> None:
    sys.meta_path.insert(0, _OldModules())


def _warn(name: str, stacklevel: int) -> None:
    message = f"{name} is deprecated. docs/python.md says which names are public."
    warnings.warn(message, DeprecationWarning, stacklevel=stacklevel + 1)


def _new(module: str) -> Any:
    return import_module(f"samedeal.{module}")


class _OldModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        short = name.removeprefix("samedeal.")
        if short == name or short not in _MODULES:
            return None
        return ModuleSpec(name, self, is_package=any(other.startswith(f"{short}.") for other in _MODULES))

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        short = module.__name__.removeprefix("samedeal.")
        if short not in _STILL_PUBLIC:
            _warn(module.__name__, stacklevel=2)
        for name in _OLD_HANDLERS.get(short.removeprefix("net.handlers."), "").split():
            vars(module)[name] = _old_handler
        if short == "net.handlers":
            _list_handlers()
            for name in _OLD_HANDLERS:
                import_module(f"{module.__name__}.{name}")


class _Forwarding:
    """Sets a name where it lives now. Deleting it puts the value from before back, as mocks expect."""

    def _place(self, name: str) -> tuple[Any, str]:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        return getattr(*self._place(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if not hasattr(self, name) or name in vars(self) or isinstance(value, ModuleType):
            vars(self)[name] = value
        else:
            vars(self).setdefault("_originals", {}).setdefault(name, getattr(self, name))
            setattr(*self._place(name), value)

    def __delattr__(self, name: str) -> None:
        if name in vars(self):
            del vars(self)[name]
        else:
            setattr(*self._place(name), self._originals.pop(name))


class _OldModule(_Forwarding, ModuleType):
    @property
    def __all__(self) -> list[str]:
        return [name for name in dir(self) if not name.startswith("_")]

    def _place(self, name: str) -> tuple[Any, str]:
        places = [] if name.startswith("__") else _MODULES[self.__name__.removeprefix("samedeal.")].split()
        if renamed := next((place for place in places if place.startswith(f"{name}=")), None):
            where, new_name = renamed.partition("=")[2].split(":")
            return _new(where), new_name
        for module in (_new(place) for place in places if "=" not in place):
            if hasattr(module, name):
                return module, name
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        places = _MODULES[self.__name__.removeprefix("samedeal.")].split()
        names = ([place.partition("=")[0]] if "=" in place else dir(_new(place)) for place in places)
        return sorted({*vars(self), *(name for some in names for name in some)})


class _StandIn(_Forwarding):
    """Has the attributes of `main`, apart from those in `moved`. A pair there is an object and a name."""

    def __init__(self, main: object, /, **moved: Any) -> None:
        vars(self).update(_main=main, _values=SimpleNamespace(**moved))

    def _place(self, name: str) -> tuple[Any, str]:
        moved = getattr(self._values, name, (self._main, name))
        return moved if isinstance(moved, tuple) else (self._values, name)

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._main), *vars(self._values)})


class OldAttribute:
    """`Node.services` and `Node.store`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: Any, owner: type) -> Any:
        if node is None:
            return self
        _warn(f"Node.{self._name}", stacklevel=2)
        services = _services_of(node)
        return services if self._name == "services" else services.store


def _services_of(node: Any) -> Any:
    if "_old_services" not in vars(node):
        node._old_services = _old_services(node.core, node.features, _old_store(node.core, node.features))
    return node._old_services


def _old_store(core: Any, features: Any) -> Any:
    lists = {
        "game": features.practice.service.open_games,
        "race": features.races.seats.races,
        "club": features.clubs.service.memberships,
    }

    async def erase_the_rest(player: str) -> None:
        for owned in (*lists.values(), features.dailies.history, core.careers):
            await owned.erase(player)

    async def best(daily: Any, count: int) -> dict[str, int]:
        return {row.player: row.rank for row in await features.leaderboards.store.top(daily, count)}

    seeds, claims, duels = features.deals.daily_seeds, features.dailies.claims, features.ghosts.store
    return _StandIn(
        None,
        close=core.close,
        database=core.database,
        channels=_StandIn(core.channels, tell_here=(core.channels, "notify_here")),
        games=core.game_store,
        races=features.races.store,
        players=_StandIn(
            core.players,
            open=lambda player, kind, since=0: lists[kind].entries(player, since),
            note_open=lambda player, kind, name, now, limit: lists[kind].add(player, name, now, limit),
            note_closed=lambda player, kind, *names: lists[kind].remove(player, *names),
            erase_the_rest=erase_the_rest,
            lists=lists,
        ),
        credentials=features.accounts.credentials,
        careers=core.careers,
        histories=features.dailies.history,
        ladders=features.ratings.store,
        queues=features.matchmaking.queues,
        clubs=features.clubs.store,
        duels=_StandIn(duels, claim=lambda header, ghost: duels.claim(header, ghost, header.dealt_at)),
        desk=features.moderation.store,
        dailies=_StandIn(
            claims,
            deal=(seeds, "get"),
            fix=(seeds, "fix"),
            attempt=(claims, "get"),
            erase_claim=(claims, "erase"),
        ),
        boards=_StandIn(features.leaderboards.store, best=best),
        live=features.spectating.store,
        pool=features.deals.pool,
        notes=features.coaching.store,
        due=core.timers,
        counters=core.quotas,
    )


def _old_services(core: Any, features: Any, store: Any) -> Any:
    accounts, races, ghosts = features.accounts, features.races, features.ghosts
    spectating, boards, practice = features.spectating, features.leaderboards, features.practice.service
    view, refusal = _new("model.view"), import_module("samedeal_protocol.errors").Refusal

    async def note_open(player: str, kind: str, name: str, limit: int, current: Any) -> Any:
        return await store.players.lists[kind].add_within(player, name, core.clock.now(), limit, current)

    async def game_view(game: Any, viewer: str) -> Any:
        return view.game_view(game, await core.visibility.sight(game, viewer), core.clock.now())

    async def race(code: str) -> Any:
        return _new("features.races.lifecycle").found(await races.lifecycle.advance(code))

    async def make_room_for(header: Any) -> None:
        async with practice.room_for(header.owner, header.id):
            pass

    async def resign(game_id: str) -> Any:
        await core.games.resign(game_id)
        return await core.games.get(game_id)

    async def find_duel(player: str, challenge: str) -> Any:
        return await ghosts.duels.about(player, await ghosts.suggestions.find(player, challenge))

    async def past_duels(career: Any) -> Any:
        return await ghosts.results.past("", "", career)

    async def download(token: str, after: str | None) -> Any:
        return await accounts.export.page(SimpleNamespace(player=token.partition(".")[0], token=token), after)

    async def delete(player: str, named: str) -> None:
        if named != player:
            raise refusal.of("not_own_id")
        await core.erasure.delete(player)

    shared = {
        "store": store,
        "clock": core.clock,
        "settings": core.settings,
        "game": (core.games, "get"),
        "find_game": lambda game_id, *, close_at=None: core.games.time_out(game_id, close_at),
        "is_race_running": (core.visibility, "is_race_running"),
        "note_open": note_open,
    }
    service = partial(_StandIn, **shared)
    return service(
        None,
        solver=core.solver,
        quotas=service(
            core.quotas,
            spend_new_player=(accounts.handlers, "spend_new_player"),
            spend_report=(features.moderation.handlers, "spend_report"),
            check_race_code=(races.handlers, "check_guess"),
        ),
        viewing=service(
            core.visibility,
            game_view=game_view,
            race_view=lambda state: races.views.snapshot(state, ""),
            archived_view=(spectating.watching, "archived_view"),
            named=(spectating.watching, "named"),
            export=(spectating.replays, "export"),
            replay=(spectating.replays, "replay"),
        ),
        dealer=service(features.deals.supply),
        clubs=service(features.clubs.service, view=(features.clubs.views, "view")),
        ghosts=service(ghosts.service, settle=(ghosts, "on_game_ended")),
        referee=service(races.lifecycle, find_race=(races.lifecycle, "advance"), race=race),
        settling=service(core.settlement),
        upgrading=service(core.migrations, upgrade=(core.migrations, "run")),
        hub=service(
            core.hub,
            follow_game=(core.game_feeds, "follow"),
            follow_race=(races.feeds, "follow"),
            follow_board=(boards.handlers, "follow"),
            renew_presence=(races.feeds, "renew_presence"),
        ),
        live=service(spectating.live, stirred=(core.games, "changed_here")),
        play=service(
            core.games,
            practice=(practice, "start"),
            resume=(core.games, "own"),
            resign=resign,
            make_room_for=make_room_for,
            store_is_nearly_full=(core.capacity, "is_nearly_full"),
        ),
        races=service(
            races.service, note_seat=(races.seats, "reserve"), unfinished=(races.seats, "unfinished")
        ),
        matching=service(features.matchmaking.service),
        dailies=service(features.dailies.service),
        duels=service(ghosts.duels, find=find_duel),
        advice=service(features.coaching.hints, review=(features.coaching.reviews, "review")),
        boards=service(boards.boards),
        standings=service(boards.weeks),
        ladders=service(features.ratings.ladders),
        profiles=service(features.profiles.service, duels=past_duels),
        home=service(features.home.service),
        doorman=service(
            accounts.revocations,
            admit=lambda token, sign_out: accounts.revocations.watch(
                sign_out, token, sign_out, checked_at=-1
            ),
            release=lambda token, sign_out: accounts.revocations.forget(sign_out, token),
        ),
        accounts=service(accounts.service),
        privacy=service(core.erasure, download=download, delete=delete),
        moderation=service(features.moderation.service),
        sweeping=service(core.scheduler, thinking=(core.scheduler, "slow_tasks")),
        core=core,
        features=features,
    )


# What follows has no counterpart any more.

Value = TypeVar("Value")
Kind = Literal["game", "race", "bot", "erase"]
Listed = Literal["game", "race", "club"]
SIGNED_OUT = "This device has been signed out."


def _games_key(player_id: str) -> str:
    return f"{_new('core.players.store').player_key(player_id)}:games"


def _races_key(player_id: str) -> str:
    return f"{_new('core.players.store').player_key(player_id)}:races"


def _clubs_key(player_id: str) -> str:
    return f"{_new('core.players.store').player_key(player_id)}:clubs"


def _seed_key(daily: Any) -> Any:
    return _new("features.deals.daily_seeds").daily_key(daily, "seed")


def _difficulty_key(daily: Any) -> Any:
    return _new("features.deals.daily_seeds").daily_key(daily, "difficulty")


class Surroundings(Protocol):
    store: Any
    clock: Any
    settings: Any


class Service:
    def __init__(self, shared: Any) -> None:
        for name in ("store", "clock", "settings", "game", "find_game", "is_race_running", "note_open"):
            setattr(self, name, getattr(shared, name))


class Mending(Service):
    def __init__(self, shared: Any) -> None:
        super().__init__(shared)
        self._restore = shared.core.restore

    async def mend(self, task: Any) -> None:
        await self._restore.reconcile_timer(task)

    async def mend_game(self, game_id: str) -> None:
        await self.mend(_new("core.timers").Task("game", game_id))

    async def mend_race(self, code: str) -> None:
        await self.mend(_new("core.timers").Task("race", code))


class Recent(Generic[Value]):
    def __init__(self, clock: Any, lasts_ms: int) -> None:
        self._values = import_module("cachetools").TTLCache(sys.maxsize, lasts_ms, clock.now)

    def get(self, key: Hashable) -> Any:
        return self._values.get(key)

    def put(self, key: Hashable, value: Value) -> None:
        self._values[key] = value


class _OldCaller(_StandIn):
    """What a handler that was registered with `handles` is given."""


def _old_handler(caller: _OldCaller, request: Any) -> Any:
    return caller.routes[type(request)].handler(caller._main, request)


HANDLERS: dict[type, tuple[Callable[..., Awaitable[Any]], int]] = {}


def _list_handlers() -> None:
    node = _new("app.node").Node(_new("settings").Settings(), "redis://never-connected")
    for request, route in node.gateway.routes.items():
        HANDLERS.setdefault(request, (_old_handler, route.cost))


def handles(request: type, cost: int = 1) -> Callable[[Value], Value]:
    """Answers `request` with this function, on every node that is made from now on."""
    node_class = _new("app.node").Node
    make_node = node_class.__init__

    def register(handler: Any) -> Any:
        def make_node_with_handler(node: Any, *arguments: Any, **options: Any) -> None:
            make_node(node, *arguments, **options)
            routes, feeds = dict(node.gateway.routes), node.features.races.feeds

            def answer(caller: Any, asked: Any) -> Any:
                old_caller = _OldCaller(
                    caller,
                    services=_services_of(node),
                    routes=routes,
                    own_game=partial(node.core.game_feeds.owners_snapshot, caller.outbox),
                    race=partial(feeds.snapshot, caller.outbox),
                )
                return handler(old_caller, asked)

            node.gateway.routes[request] = routes[request]._replace(handler=answer, cost=cost)

        HANDLERS[request] = (handler, cost)
        node_class.__init__ = make_node_with_handler
        return handler

    return register
