"""A user's text file, however their editor saved it."""

import os
from pathlib import Path

from listcrawl.errors import InputError


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text, without a byte-order mark and with `\\n` for line ends."""
    from listcrawl.extract.decoding import decode_text

    try:
        text = decode_text(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {(error.strerror or str(error)).lower()}") from None
    if "\0" in text:
        raise InputError(f"cannot read {path}: it is not a plain text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def read_lines(path: str | os.PathLike[str]) -> list[str]:
    """The file's lines, trimmed, without blank ones and `#` comments."""
    lines = (line.strip() for line in read_text(path).split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
