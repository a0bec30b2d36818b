"""Failures that a user can act on. Each message is one sentence that names the cause."""


class ListcrawlError(Exception):
    """Shown as one line, never as a traceback."""


class InputError(ListcrawlError, ValueError):
    """An argument, setting or file that cannot be used as given."""


class PageRefusedError(ListcrawlError):
    """A page that is past a limit or is not HTML. It costs only itself."""


class StorageError(ListcrawlError):
    """The database cannot be opened, read or written."""


class MissingExtraError(ListcrawlError, ImportError):
    """An optional dependency is not installed."""

    @classmethod
    def for_feature(cls, feature: str, extra: str) -> "MissingExtraError":
        return cls(f"{feature} needs the '{extra}' extra: in a clone, run pip install '.[{extra}]'")
