"""The harvested tables' cells, as the corpus that ListExtract consults."""

from collections import Counter

from sqlalchemy import text

from listcrawl.store import Database

# The commonest short cells are the ones that recur, and this many take some 30 MB.
_COMMONEST_CELLS = text("""
    SELECT text, count(DISTINCT source_id) FROM cells WHERE length(text) BETWEEN 2 AND 60
    GROUP BY text ORDER BY 2 DESC, 1 LIMIT 250000
""")


def load_corpus(database: Database) -> dict[str, int]:
    """Each cell's case-folded text, with the number of tables that have it."""
    corpus: Counter[str] = Counter()
    with database.read() as connection:
        for cell, tables in connection.execute(_COMMONEST_CELLS):
            corpus[cell.casefold()] += tables
    return dict(corpus)
