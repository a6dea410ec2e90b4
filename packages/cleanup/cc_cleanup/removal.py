"""Remove the logs last written before a cutoff."""

import os
import shutil
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from cc_log.locks import locked
from cc_log.places import cache_folder, session_name, stored_logs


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
    with locked(log):
        status = os.lstat(log)
        if status.st_mtime >= cutoff.timestamp():
            return
        if not dry_run:
            os.unlink(log)
            _remove_cache(cache_folder(log))
    yield status.st_size


def _remove_cache(folder: str) -> None:
    if sys.platform == "win32":  # which removes no read-only file, and git makes its objects so
        for file in Path(folder).glob("objects/*/*"):
            file.chmod(0o600)
    shutil.rmtree(folder, ignore_errors=True)
