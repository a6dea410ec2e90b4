"""Append to a log and read it back, safely beside other processes."""

import fcntl
import os
import time
from collections.abc import Iterator
from datetime import datetime, timezone

from cc_log.chain import SEAL_BYTES, sealed
from cc_log.json_lines import Json, dumps, load_object
from cc_log.places import make_private_folder

_LOCK_SECONDS = 2.0
_NOT_COPIED = ("reply", "time", "prev", "hash")


def append(path: str, record: Json) -> None:
    body = dumps({"v": 1} | {key: record[key] for key in record if key not in _NOT_COPIED})
    descriptor = _open_locked(path)
    try:
        size = os.fstat(descriptor).st_size
        tail = os.pread(descriptor, SEAL_BYTES + 1, max(size - SEAL_BYTES - 1, 0))
        lead = b"" if tail[-1:] in (b"", b"\n") else b"\n"  # a torn line then costs only itself
        line = sealed(
            b'%s,"time":"%s"' % (body[:-1], stamp(datetime.now(timezone.utc)).encode()), tail
        )
        try:
            with open(descriptor, "ab", closefd=False) as file:
                file.write(lead + line)
        except OSError:
            os.ftruncate(descriptor, size)
            raise
    finally:
        os.close(descriptor)


def read_from(path: str, offset: int = 0) -> Iterator[tuple[Json, int]]:
    """Yield each whole record, with the offset just past it."""
    with open(path, "rb") as file:
        file.seek(offset)
        for line in file:
            offset += len(line)
            if record := load_object(line):
                yield record, offset


def can_grow(path: str) -> bool:
    """Whether records are reaching this log, so that its history can be trusted."""
    nearest = path
    while not os.path.lexists(nearest):
        nearest = os.path.dirname(nearest)
    right_kind = os.path.isfile(path) if nearest == path else os.path.isdir(nearest)
    if not right_kind or os.path.islink(path) or not os.access(nearest, os.W_OK):
        return False
    disk = os.statvfs(nearest)
    return disk.f_bavail > 0 or disk.f_blocks == 0


def lock(descriptor: int) -> None:
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise TimeoutError("another process keeps it locked") from None
            time.sleep(0.002)


def _open_locked(path: str) -> int:
    make_private_folder(os.path.dirname(path))
    while True:
        descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        lock(descriptor)
        if os.fstat(descriptor).st_nlink:
            os.fchmod(descriptor, 0o600)
            return descriptor
        os.close(descriptor)  # cc-cleanup removed it while we waited


def stamp(moment: datetime) -> str:
    text = moment.astimezone(timezone.utc).isoformat(timespec="milliseconds")
    return text.replace("+00:00", "Z")
