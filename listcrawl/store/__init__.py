"""Keeping harvested tables in PostgreSQL or SQLite."""

from listcrawl.store.counts import Saved
from listcrawl.store.database import Database, open_database
from listcrawl.store.pages import save_pages
from listcrawl.store.prepared import PreparedPage, prepare

__all__ = ["Database", "PreparedPage", "Saved", "open_database", "prepare", "save_pages"]
