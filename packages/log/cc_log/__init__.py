"""Session logs: one file of JSON Lines for each Claude Code session.

This package owns where logs live, how a record is stored safely and how it is found again. It
knows nothing of rules. Storing never stands in a verdict's way: a failure becomes a notice.
"""
