"""Alembic runs this, inside the transaction that `upgrade` has begun."""

from alembic import context

from samedeal.store.tables import METADATA

context.configure(context.config.attributes["connection"], target_metadata=METADATA, render_as_batch=True)
context.run_migrations()
