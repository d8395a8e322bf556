"""The fork server imports this, and so does once what every server and command does as it starts."""

import alembic.command  # noqa: F401
import psycopg  # noqa: F401

import samedeal.app.process
import samedeal.cli  # noqa: F401
from samedeal.language.names import every_player_name
from samedeal.net.assets import load_client

load_client()
every_player_name()
