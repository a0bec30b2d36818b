"""Changes to Scrapy's settings that can be made only once the user's own are known."""

import os

from scrapy.settings import BaseSettings

_ENVIRONMENT_PRIORITY = 25  # above a project's settings, below -s
_SLOW_TO_IMPORT = {
    "REMOTE_CONTROL_ENABLED": ("EXTENSIONS_BASE", ".RemoteControl"),
    "TELNETCONSOLE_ENABLED": ("EXTENSIONS_BASE", ".TelnetConsole"),
    "COOKIES_ENABLED": ("DOWNLOADER_MIDDLEWARES_BASE", ".CookiesMiddleware"),
}


def add_environment(settings: BaseSettings) -> None:
    ours = {name: value for name, value in os.environ.items() if name.startswith("LISTCRAWL_")}
    settings.setdict(ours, _ENVIRONMENT_PRIORITY)


def forget_disabled(settings: BaseSettings) -> None:
    """Scrapy imports a component to learn that it is off, and these are slow to import."""
    for switch, (table, ending) in _SLOW_TO_IMPORT.items():
        if not settings.getbool(switch):
            for path in [path for path in settings[table] if path.endswith(ending)]:
                del settings[table][path]


def take_jobdir(settings: BaseSettings) -> str | None:
    """The frontier takes the place of Scrapy's own files there."""
    jobdir = settings.get("JOBDIR")
    settings.set("JOBDIR", None, "cmdline")
    return str(jobdir) if jobdir else None
