"""Remove the logs last written before a cutoff."""

import os
import shutil
from collections.abc import Iterator
from datetime import datetime

from cc_log.places import cache_folder, session_name, stored_logs
from cc_log.store import lock


def remove_old_logs(cutoff: datetime, dry_run: bool) -> Iterator[int]:
    """Yield the size of each log that goes."""
    running = f"{session_name(os.environ.get('CLAUDE_CODE_SESSION_ID') or '.')}.jsonl"
    for log in stored_logs():
        if os.path.basename(log) == running:
            continue
        try:
            if os.lstat(log).st_mtime < cutoff.timestamp():
                yield from _remove_if_still_old(log, cutoff, dry_run)
        except (FileNotFoundError, TimeoutError):
            continue  # another cleanup took it, or a session is writing to it


def _remove_if_still_old(log: str, cutoff: datetime, dry_run: bool) -> Iterator[int]:
    with open(os.open(log, os.O_RDONLY | os.O_NOFOLLOW)) as file:
        lock(file.fileno())
        status = os.fstat(file.fileno())
        if not status.st_nlink or status.st_mtime >= cutoff.timestamp():
            return
        if not dry_run:
            os.unlink(log)
            shutil.rmtree(cache_folder(log), ignore_errors=True)
    yield status.st_size
