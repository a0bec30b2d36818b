"""What a test may need that a user's machine may lack."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def shared(path):
    if not (SHARED / path).exists():
        pytest.skip(f"needs ../shared/{path}")
    return SHARED / path


def program(name):
    return shutil.which(name) or pytest.skip(f"needs the program {name}")
