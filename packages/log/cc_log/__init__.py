"""Session logs: one file of JSON Lines for each Claude Code session.

This package owns where logs live, how a record is stored safely and how it is found again. It
knows nothing of rules. Storing never stands in a verdict's way: a failure becomes a notice.
"""

from cc_log.chain import breaks
from cc_log.places import log_path, stored_logs
from cc_log.query import Selection, hit_counts, records

__all__ = ["Selection", "breaks", "hit_counts", "log_path", "records", "stored_logs"]
