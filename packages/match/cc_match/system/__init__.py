"""Processes, limits, files and caches. Nothing here knows of rules or events."""
