"""Keeping harvested tables in PostgreSQL or SQLite."""

from listcrawl.safe_text import redact
from listcrawl.store.counts import Saved
from listcrawl.store.database import Database, open_database
from listcrawl.store.pages import save_pages
from listcrawl.store.prepared import PreparedPage, prepare

__all__ = ["Database", "PreparedPage", "Saved", "open_database", "prepare", "redact", "save_pages"]
