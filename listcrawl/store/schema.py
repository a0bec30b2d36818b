"""The tables behind the four views. The migrations create them, with the views and the index."""

import datetime as dt

import sqlalchemy as sa

REVISION = "0001"
"""The newest migration."""


class Moment(sa.TypeDecorator[dt.datetime]):
    """A time in UTC. SQLite keeps no zone."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, _: sa.Dialect) -> dt.datetime | None:
        return value and in_utc(value)

    def process_result_value(self, value: dt.datetime | None, _: sa.Dialect) -> dt.datetime | None:
        return value and in_utc(value)


def in_utc(moment: dt.datetime) -> dt.datetime:
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# SQLite would give a column declared JSON numeric affinity. PostgreSQL's jsonb reorders keys.
Json = sa.Text().with_variant(sa.JSON(), "postgresql")
metadata = sa.MetaData()

pages = sa.Table(
    "lc_pages",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("url_hash", sa.Text, nullable=False),  # A URL may be too long for an index.
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("site", sa.Text, nullable=False),
    sa.Column("title", sa.Text),
    sa.Column("language", sa.Text),
    sa.Column("revision", sa.Text),
    sa.Column("license", sa.Text),
    sa.Column("etag", sa.Text),
    sa.Column("last_modified", sa.Text),
    sa.Column("recipe", sa.Text),
    sa.Column("captures", sa.Text),
    sa.Column("fetched_at", Moment),
    sa.Column("gone_at", Moment),
    sa.Index("lc_pages_by_url", "url_hash", unique=True),
    sa.Index("lc_pages_by_age", "fetched_at", "id"),
)

sources = sa.Table(
    "lc_sources",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("page_id", Id, sa.ForeignKey("lc_pages.id"), nullable=False),
    sa.Column("scope", sa.Text),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("gone_at", Moment),
    sa.Index("lc_sources_by_page", "page_id"),
    sqlite_autoincrement=True,
)

versions = sa.Table(
    "lc_versions",
    metadata,
    sa.Column("source_id", Id, sa.ForeignKey("lc_sources.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("valid_from", Moment, nullable=False),
    sa.Column("valid_to", Moment),
    sa.Column("revision", sa.Text),
    sa.Column("content_hash", sa.Text, nullable=False),
    sa.Column("harvest_hash", sa.Text, nullable=False),
    sa.Column("heading", sa.Text, nullable=False),
    sa.Column("heading_path", sa.Text, nullable=False),
    sa.Column("language", sa.Text),
    sa.Column("method", sa.Text, nullable=False),
    sa.Column("method_version", sa.Text, nullable=False),
    sa.Column("confidence", sa.Double),
    sa.Column("row_count", sa.Integer, nullable=False),
    sa.Column("column_count", sa.Integer, nullable=False),
    sa.Column("columns", sa.Text, nullable=False),
    sa.Column("payload", sa.LargeBinary, nullable=False),
    sa.Index("lc_versions_by_content", "content_hash", "valid_to"),
)

rows = sa.Table(
    "lc_rows",
    metadata,
    sa.Column("source_id", Id, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("line", sa.Text, nullable=False),
    sa.Column("data", Json, nullable=False),
)

cells = sa.Table(
    "lc_cells",
    metadata,
    sa.Column("source_id", Id, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("column_index", sa.Integer, primary_key=True),
    sa.Column("column_name", sa.Text, nullable=False),
    sa.Column("column_type", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("number", sa.Numeric),
    sa.Column("date", sa.Date),
    sa.Column("link", sa.Text),
    sa.Column("second_number", sa.Numeric),
    sa.Column("unit", sa.Text),
    sqlite_with_rowid=False,
)

runs = sa.Table(
    "lc_runs",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("command", sa.Text, nullable=False),
    sa.Column("job", sa.Text),
    sa.Column("host", sa.Text, nullable=False),
    sa.Column("process", sa.Text),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
    sa.Column("outcome", sa.Text),
    sa.Column("message", sa.Text),
)

run_counts = sa.Table(
    "lc_run_counts",
    metadata,
    sa.Column("run_id", Id, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("total", sa.BigInteger, nullable=False),
)

checkpoints = sa.Table(
    "lc_checkpoints",
    metadata,
    sa.Column("input_hash", sa.Text, primary_key=True),
    sa.Column("input", sa.Text, nullable=False),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("done", sa.Boolean, nullable=False),
    sa.Column("note", sa.Text),
)

definitions = sa.Table(
    "lc_definitions",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
)

latest_versions = sources.join(pages).join(
    versions, (versions.c.source_id == sources.c.id) & (versions.c.version == sources.c.version)
)
