"""Every setting. Each is read from the variable SAMEDEAL_ and its name, unless a flag gives it."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlsplit

import idna
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from samedeal.language import ENGLISH, Language, best_language, languages
from samedeal_protocol.fields import read_time_zone

_DEFAULT_PORT = 8000
DISCORD_HOSTS = tuple(
    f"{channel}{domain}"
    for domain in ("discord.com", "discordapp.com")
    for channel in ("", "ptb.", "canary.")
)


def _origin(url: str) -> str:
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise ValueError("write a site's address with no path, like https://cards.example.org")
    default_port = {"http": ":80", "https": ":443"}[parts.scheme]
    return f"{parts.scheme}://{_as_sent(parts.netloc.removesuffix(default_port))}"


def _as_sent(address: str) -> str:
    """A host and any port as a browser writes them, which is in ASCII."""
    if address.isascii():
        return address
    host, colon, port = address.partition(":")
    return idna.encode(host, uts46=True).decode() + colon + port


def _site_address(url: str) -> str:
    parts = urlsplit(url.strip())
    path = parts.path.rstrip("/")
    if not parts.hostname or parts.query or not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise ValueError(
            "write a site's address, like https://cards.example.org or https://example.org/cards"
        )
    return _origin(f"{parts.scheme}://{parts.netloc}") + path


def _language_tag(typed: str) -> str:
    if language := best_language(typed.partition(".")[0]):  # as in de_DE.UTF-8
        return language.tag
    raise ValueError(f"there is no such translation; choose from {', '.join(languages())}")


def _memory_size(size: str) -> str:
    size = size.lower().replace(" ", "").replace("ib", "b")
    if not re.fullmatch(r"\d{1,15}[kmg]?b?", size, re.ASCII):
        raise ValueError("write a whole number and a unit, like 512mb or 2gb")
    return size


def _unless_service_link(default: int | None) -> BeforeValidator:
    """Kubernetes sets NAME_PORT to an address for each Service, which says nothing of where to listen."""
    return BeforeValidator(lambda port: default if str(port).startswith("tcp://") else port)


def _comma_separated(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Origin = Annotated[str, AfterValidator(_origin)]
Port = Annotated[int, Field(ge=0, le=65535), _unless_service_link(_DEFAULT_PORT)]
Listed = BeforeValidator(_comma_separated)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SAMEDEAL_",
        env_ignore_empty=True,
        use_attribute_docstrings=True,
        frozen=True,
        validate_default=False,
    )

    host: str = "127.0.0.1"
    """The address to listen on."""
    port: Port = _DEFAULT_PORT
    """The port of the page and of `/ws`. 0 picks a free one."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("samedeal"))
    """The folder of the database and of the embedded Redis. By default, the user's data folder."""
    max_memory: Annotated[str, AfterValidator(_memory_size)] | None = None
    """The embedded Redis's cap, such as `512mb`. By default, three quarters of the machine's memory."""
    redis_url: str | None = None
    """A Redis of your own, in place of the embedded one. It needs `DATABASE_URL`."""
    database_url: str | None = None
    """`sqlite:///PATH` or `postgresql://USER:PASSWORD@HOST:PORT/NAME`. By default, a file in `DATA_DIR`."""
    public_url: Annotated[str, AfterValidator(_site_address)] | None = None
    """The address that people use, with any path. Invites carry it, and its pages may open sockets."""
    site_name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)] = (
        "samedeal"
    )
    """The name in the header, the tab, the installed app and link previews."""
    language: Annotated[str, AfterValidator(_language_tag)] = "en"
    """For link previews, and for a browser that asks for no language of the site's. Such as `de`."""
    time_zone: Annotated[str, AfterValidator(read_time_zone)] | None = None
    """The IANA zone whose midnight starts a daily. By default, the one that the site has, or at first UTC."""
    invite_only: bool = False
    """Only the invited get a player, and strangers see nothing of the site."""
    lan: bool = False
    """Listen on the home network, and put that address in invites."""
    workers: Annotated[int, Field(ge=1, le=256)] = 1
    """How many nodes share the port, each in a process of its own."""
    metrics_port: Annotated[Annotated[int, Field(ge=1, le=65535)] | None, _unless_service_link(None)] = None
    """Serves Prometheus metrics there. Each further worker takes the next port."""
    metrics_host: str = "127.0.0.1"
    """The address that metrics are served on."""
    allowed_origins: Annotated[list[Origin], NoDecode, Listed] = []
    """Other sites whose pages may open sockets, separated by commas."""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, Listed] = []
    """Addresses or networks whose `X-Forwarded-For` is believed, separated by commas."""
    webhook_hosts: Annotated[list[Annotated[str, AfterValidator(_as_sent)]], NoDecode, Listed] = [
        "hooks.slack.com",
        *DISCORD_HOSTS,
    ]
    """Where a club's webhook may lead, as `HOST` or `HOST:PORT`, separated by commas. `none` allows none."""
    push_hosts: Annotated[list[Annotated[str, AfterValidator(_as_sent)]], NoDecode, Listed] = [
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",
    ]
    """Where a browser's reminders may be sent, written as `WEBHOOK_HOSTS` is. A host may begin with `*.`."""
    wait_for_replicas: Annotated[int, Field(ge=0)] | None = None
    """How many replicas must hold a write before it is answered. By default, all of the last 30 s."""
    cached_games: PositiveInt = 20_000
    """How many games a node keeps in memory. Any other is rebuilt from its log."""

    solver_workers: PositiveInt = 2
    """Solver processes for each node, started when first needed. Hints have one more."""
    warm_solver: bool = True
    """Start two solver processes at once, so that the first hint is quick."""
    solver_queue: PositiveInt = 100
    """Jobs that may wait for them. A player may have two."""
    days_ahead: Annotated[int, Field(ge=0, le=60)] = 3
    """How far ahead dailies are made. 0 makes no deals in the background."""
    pool_size: Annotated[int, Field(ge=0)] = 2
    """Winnable deals kept ready for each challenge and difficulty."""
    spare_time: bool = True
    """Look for puzzles and review losses in the background, in one more process at the lowest priority."""
    puzzles_kept: PositiveInt = 1_000
    """For each challenge. The oldest make room."""

    no_rate_limits: bool = False
    """For load tests: lifts the limits on rates and on counts per address, and holds no result."""
    messages_per_second: PositiveFloat = 30
    """The sustained rate of one socket. A request that reads a lot counts as several."""
    message_burst: Annotated[int, Field(ge=20)] = 600
    """How many messages a socket may send at once, above that rate."""
    sockets_per_address: PositiveInt = 256
    """Open sockets of one address, on each node. Raising it raises the address's other allowances as much."""
    ipv6_prefix: Annotated[int, Field(ge=16, le=128)] = 64
    """IPv6 addresses that share this many bits count as one."""
    stored_mb_per_hour: Annotated[float, Field(ge=1)] = 20
    """New games, races, events and clubs of one address, on each node. A game counts as 2 KB."""
    new_players_per_hour: PositiveInt = 300
    """For one address."""
    race_guesses_per_hour: PositiveInt = 200
    """Wrong race codes and invites from one address."""
    reports_per_hour: PositiveInt = 30
    """Names and results reported from one address."""
    events_per_hour: PositiveInt = 30
    """Events made from one address."""
    downloads_per_minute: PositiveInt = 120
    """JSON, CSV and calendar links fetched from one address, on each node."""
    least_move_ms: Annotated[int, Field(ge=0)] = 250
    """A ranked result that averages less for a move is held for the operator. 0 holds none."""
    most_refund_ms: Annotated[int, Field(ge=0, le=300)] = 300
    """The most that a clock gets back for each wait for a new card on a slow line. 0 refunds nothing."""
    matches_per_player: PositiveInt = 50
    """Rated matches that wait for a rival."""
    clubs_per_player: PositiveInt = 20
    """Clubs that one player is in."""
    events_per_player: PositiveInt = 10
    """Events that one player owns and that are not over."""
    entries_per_player: PositiveInt = 20
    """Events that one player has entered and that are not over."""
    open_games_per_player: PositiveInt = 500
    """Unfinished solo games."""
    lobbies_per_player: PositiveInt = 30
    """Seats in races that have not finished."""
    bots_per_race: Annotated[int, Field(ge=0)] = 5
    """Bots in one lobby."""
    bots_per_player: Annotated[int, Field(ge=0)] = 10
    """Bots that one player has added to races that have not finished."""
    events_per_game: PositiveInt = 5_000
    """Moves and undos. After that a game can only be finished or resigned."""
    watches_per_socket: PositiveInt = 64
    """Games, races and boards watched at once. A full race takes 51."""
    hello_deadline_s: PositiveFloat = 10
    """A socket that has not said hello by then is closed."""

    keep_lobby_days: PositiveFloat = 1
    """An idle lobby."""
    keep_idle_days: PositiveFloat = 30
    """A lesson, a guest who never moved, and an idle solo game, which then ends if it has a move."""
    keep_backup_days: PositiveInt = 14
    """A copy that the server made by itself, once it has a newer one. The account page states it."""
    keep_replay_days: PositiveFloat | None = None
    """Ended games and races. By default they are kept for good, and a daily's result always is."""
    keep_event_days: PositiveFloat | None = None
    """An event's standings, from its end. By default they are kept for good."""

    @property
    def database(self) -> str:
        """The database's URL, with its default."""
        return self.database_url or f"sqlite:///{quote(str(self.data_dir.expanduser() / 'samedeal.db'))}"

    @property
    def default_language(self) -> Language:
        return best_language(self.language) or ENGLISH
