"""Removing old session logs.

This is the one tool that deletes, so it refuses whatever is doubtful. It finds logs through
cc_log, which follows no link, and takes the same lock as a writer.
"""

from cc_cleanup.removal import remove_old_logs

__all__ = ["remove_old_logs"]
