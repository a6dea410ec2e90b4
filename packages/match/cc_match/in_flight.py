"""Wait for results that are still on their way into the log.

Claude Code does not wait for the hook after a call, so the next call's hook can overtake it. The
hook script therefore keeps a marker file while it records a result.
"""

import os
import time

_LONGEST_WAIT = 3.0  # an older marker was left by a hook that was killed, or that asks a model


def wait_for_results(session_id: str) -> None:
    folder = os.environ.get("CLAUDE_PLUGIN_DATA")
    deadline = time.monotonic() + _LONGEST_WAIT
    while (
        folder and time.monotonic() < deadline and _any_marker(folder, f"in-flight.{session_id}.")
    ):
        time.sleep(0.005)


def _any_marker(folder: str, prefix: str) -> bool:
    try:
        markers = (entry for entry in list(os.scandir(folder)) if entry.name.startswith(prefix))
        return any(time.time() - entry.stat().st_mtime < _LONGEST_WAIT for entry in markers)
    except OSError:
        return False
