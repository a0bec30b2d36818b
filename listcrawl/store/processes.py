"""Whether the process that began a run still exists, where the system can tell."""

import os
import socket
from pathlib import Path


def identity(pid: int) -> str:
    """Names a process, and none that later gets its number."""
    return f"{_machine()} {pid} {_start_time(pid) or '?'}"


def is_alive(process: str | None) -> bool | None:
    """None if it is out of sight: on another machine, in another container or another boot."""
    machine, pid, started = (process or "? 0 ?").rsplit(" ", 2)
    if machine != _machine() or os.name != "posix":
        return None
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    found = _start_time(int(pid))
    return None if found is None else found == started


def _machine() -> str:
    try:
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{boot}/{Path('/proc/self/ns/pid').readlink()}"
    except OSError:
        return socket.gethostname()


def _start_time(pid: int) -> str | None:
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].decode().split()
    except OSError:
        return None
    return "ended" if fields[0] == "Z" else fields[19]
