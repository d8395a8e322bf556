"""The `samedeal` command."""

import os
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, Parameter
from pydantic import ValidationError

import samedeal
from samedeal.app import backup as backups
from samedeal.app import backup_file, serving, solving, verifying
from samedeal.app import doctor as doctors
from samedeal.app.admin import Admin, Command, administer, id_in
from samedeal.model.daily import CHALLENGES
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart
from samedeal_protocol.games import GameName

app = App(
    name="samedeal",
    help="A solitaire server where everyone plays the same deal.",
    version=samedeal.__version__,
)
Flag = Annotated[bool | None, Parameter(negative=())]


@Parameter(name="*")
@dataclass(frozen=True)
class Where:
    data_dir: Path | None = None
    """The folder of the database and of the embedded Redis."""
    redis_url: str | None = None
    """The server's Redis, if it is not the embedded one."""
    database_url: str | None = None
    """The server's database, if it is not the file in the data folder."""


_BY_DEFAULT = Where()


@app.command
def serve(
    *,
    host: str | None = None,
    port: int | None = None,
    data_dir: Path | None = None,
    redis_url: str | None = None,
    database_url: str | None = None,
    public_url: str | None = None,
    lan: Flag = None,
    workers: int | None = None,
    metrics_port: int | None = None,
    no_rate_limits: Flag = None,
) -> None:
    """Serve the page and its socket on one port. Each flag is also a SAMEDEAL_* variable.

    Parameters
    ----------
    host
        The address to listen on (127.0.0.1).
    port
        The port (8000).
    data_dir
        The folder of the database and of the embedded Redis.
    redis_url
        Use this Redis, Sentinel group or Cluster, and run none. It needs --database-url.
    database_url
        sqlite:///PATH or postgresql://USER:PASSWORD@HOST:PORT/NAME (a file in the data folder).
    public_url
        The address that people use, with any path: for invites, and behind a proxy.
    lan
        Let phones on the same network in.
    workers
        How many cores to use (1).
    metrics_port
        Serve Prometheus metrics on this port of 127.0.0.1.
    no_rate_limits
        For load tests: lift the limits on rates, on the pace of play and on counts per address.
    """
    serving.serve(_settings(**locals()))


@app.command
def solve(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    seconds: float = 10,
    short: bool = False,
    game: GameName | None = None,
    draw: Literal[1, 3] = 1,
    grade: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Say whether each deal in FILE can be won, and how.

    Parameters
    ----------
    file
        Deals as JSON, each with game options and a layout, a seed or a number; or as board text.
        - is standard input.
    seconds
        The CPU time for one deal.
    short
        Spend the time that is left on a shorter line.
    game
        For text that does not say, such as a deck in order.
    draw
        For Klondike boards, which do not say.
    grade
        Also say how hard each deal is without peeking, from 1 to 7.
    """
    if solving.solve_file(file, solving.Wishes(seconds, short, draw, grade, game)):
        sys.exit(1)


@app.command
def verify(file: Annotated[Path, Parameter(allow_leading_hyphen=True)], /) -> None:
    """Replay the exported game in FILE, and check its seed, every move and its result."""
    is_right, verdict = verifying.verify_file(file)
    if not is_right:
        sys.exit(verdict)
    print(verdict)


@app.command
def backup(file: Path, /, *, where: Where = _BY_DEFAULT) -> None:
    """Copy all data to FILE. Games may go on meanwhile."""
    count = backups.back_up(_settings(**asdict(where)), file)
    print(f"Wrote {count} records to {file}.")


@app.command
def restore(file: Path, /, *, where: Where = _BY_DEFAULT, replace: Flag = None) -> None:
    """Load a backup into empty stores, or with --replace into any. Stop the nodes first."""
    count = backups.restore(_settings(**asdict(where)), file, bool(replace))
    taken = time.strftime("%Y-%m-%d at %H:%M UTC", time.gmtime(backup_file.heading_of(file).taken_at / 1000))
    print(f"Restored {count} records from {file}, which was taken on {taken}.")


@app.command
def doctor(*, where: Where = _BY_DEFAULT, public_url: str | None = None) -> None:
    """Check a running site from its host's side, and say how to mend what is wrong."""
    findings = doctors.examine(_settings(**asdict(where), public_url=public_url))
    print(*findings, sep="\n")
    sys.exit(int(any(finding.level == "problem" for finding in findings)))


@app.command(name="compile")
def compile_solver() -> None:
    """Compile the solver now, as when building an image, so that no start has to."""
    from samedeal.solver import jobs  # A server itself never loads numba.

    for rules in CHALLENGES.values():
        jobs.warm_all(rules)


admin = App(
    name="admin", help="Look after fair play. Each action can be undone. An id may be given as its link."
)
app.command(admin)


@admin.command
def flags(*, where: Where = _BY_DEFAULT) -> None:
    """List the results that are held or reported."""
    _administer(where, Admin.flags)


@admin.command
def reports(*, where: Where = _BY_DEFAULT) -> None:
    """List the names that players have reported."""
    _administer(where, Admin.reports)


@admin.command
def approve(game: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Clear the flag on GAME, and let its result count."""
    _administer(where, lambda admin: admin.done(admin.moderation.approve(id_in(game))))


@admin.command
def hide(game: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Take the daily GAME off its board, or turn a flagged result down."""
    _administer(where, lambda admin: admin.done(admin.moderation.hide(id_in(game))))


@admin.command
def rename(player: str, name: str | None = None, /, *, where: Where = _BY_DEFAULT) -> None:
    """Give PLAYER this name, or a random one, for at least 30 days."""
    _administer(where, lambda admin: admin.rename(id_in(player), name))


@admin.command
def dismiss(subject: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Clear the reports on SUBJECT, a player or a game, and change nothing else."""
    _administer(where, lambda admin: admin.done(admin.moderation.dismiss(id_in(subject))))


@admin.command
def ban(player: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Take PLAYER off every board and ladder, and keep them out of new races and clubs."""
    _administer(where, lambda admin: admin.done(admin.moderation.ban(id_in(player))))


@admin.command
def grant(player: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Let PLAYER moderate, on the page /admin."""
    _administer(where, lambda admin: admin.done(admin.moderation.set_moderator(id_in(player), True)))


@admin.command
def revoke(player: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Take that right from PLAYER, at once."""
    _administer(where, lambda admin: admin.done(admin.moderation.set_moderator(id_in(player), False)))


@admin.command
def feature(event: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Show EVENT on everyone's home page."""
    _administer(where, lambda admin: admin.set_featured(event, True))


@admin.command
def unfeature(event: str, /, *, where: Where = _BY_DEFAULT) -> None:
    """Take EVENT off the home page."""
    _administer(where, lambda admin: admin.set_featured(event, False))


@admin.command
def invite(*, where: Where = _BY_DEFAULT, public_url: str | None = None) -> None:
    """Print a link that lets people into a private site."""
    _administer(where, Admin.invite, public_url=public_url)


@admin.command
def cancel_invites(link: str | None = None, /, *, where: Where = _BY_DEFAULT) -> None:
    """Cancel one link from `admin invite`, or all of them."""
    _administer(where, lambda admin: admin.cancel_invites(link))


@admin.command
def log(*, where: Where = _BY_DEFAULT) -> None:
    """List what has been done, by number."""
    _administer(where, Admin.log)


@admin.command
def undo(number: int, /, *, where: Where = _BY_DEFAULT) -> None:
    """Take back the action with this NUMBER."""
    _administer(where, lambda admin: admin.undo(number))


def _administer(where: Where, command: Command, **flags: Any) -> None:
    print(*administer(_settings(**asdict(where), **flags), command), sep="\n")


def _settings(**flags: Any) -> Settings:
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"SAMEDEAL_{name.upper()}"
        raise CannotStart(f"{source}: {fault['msg'].removeprefix('Value error, ')}.") from None
    if settings.redis_url and not settings.database_url:
        raise CannotStart(
            "--redis-url needs a database too. Add --database-url postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "or sqlite:///PATH if every node is on this machine."
        )
    return settings


def main() -> None:
    try:
        app()
    except CannotStart as error:
        sys.exit(f"samedeal: {error}")
    except BrokenPipeError:  # as with | head
        os._exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
