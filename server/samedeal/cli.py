"""The `samedeal` command."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter
from pydantic import ValidationError

from samedeal.app import serving
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart

app = App(
    name="samedeal",
    help="A solitaire server where everyone plays the same deal.",
    version=version("samedeal"),
)
Flag = Annotated[bool | None, Parameter(negative=())]


@app.command
def serve(
    *,
    host: str | None = None,
    port: int | None = None,
    data_dir: Path | None = None,
    redis_url: str | None = None,
    public_url: str | None = None,
    lan: Flag = None,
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
        Where the embedded Redis keeps its data.
    redis_url
        Use this Redis, Sentinel group or Cluster, and run none.
    public_url
        The address that people use, for invites and behind a proxy.
    lan
        Let phones on the same network in.
    no_rate_limits
        For load tests: lift the limits on rates and on counts per address.
    """
    serving.serve(_settings(**locals()))


def _settings(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"SAMEDEAL_{name.upper()}"
        raise CannotStart(f"{source}: {fault['msg'].removeprefix('Value error, ')}.") from None


def main() -> None:
    try:
        app()
    except CannotStart as error:
        sys.exit(f"samedeal: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
