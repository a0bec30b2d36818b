"""Holding a harvest at one page, so that a fault strikes midway however fast the machine is."""

import os
from pathlib import Path

from tests.support.archives import page_url

PAGES = 220
GATE_PAGE = 150

HOOK = """
import os, pathlib, time
from listcrawl import stages

folder, sift = pathlib.Path({folder!r}), stages.sift

def gated(document, options):
    if document.url == {url!r}:
        if {deadly}:
            os.kill(os.getpid(), 9)
        (folder / "holder").write_text(str(os.getpid()))
        while not (folder / "open").exists():
            time.sleep(0.02)
    return sift(document, options)

stages.sift = gated
"""


class Gate:
    """Python processes that are started with `env` wait at GATE_PAGE, or die there."""

    def __init__(self, folder="gate", deadly=False):
        self.folder = Path(folder).absolute()
        self.folder.mkdir()
        hook = HOOK.format(folder=str(self.folder), url=page_url(GATE_PAGE), deadly=deadly)
        (self.folder / "sitecustomize.py").write_text(hook)
        (self.folder / "holder").touch()
        paths = (str(self.folder), os.environ.get("PYTHONPATH"))
        self.env = {"PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def holder(self):
        """The process that waits, or 0."""
        return int((self.folder / "holder").read_text() or 0)

    def open(self):
        (self.folder / "open").touch()
