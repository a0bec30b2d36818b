"""Alembic's entry point. `listcrawl.store.upgrade` supplies the connection and its transaction."""

from alembic import context

from listcrawl.store.upgrade import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
