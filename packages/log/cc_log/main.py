"""The entry point of cc-log."""

import sys

from cc_log.append import append
from cc_log.boundary import run_tool


def main() -> None:
    if sys.argv[1:] == ["append", "--reply"]:  # the hook's call, which cannot afford typer
        run_tool("cc-log", lambda: append(reply_only=True))
    from cc_log.cli import app

    run_tool("cc-log", lambda: app(windows_expand_args=False))
