"""The entry point of cc-match."""

import sys

from cc_match.modes.hook import hook
from cc_rules.boundary import run_tool


def main() -> None:
    if sys.argv[1:] == ["--hook"]:  # the hook's call, which cannot afford typer
        run_tool("cc-match", hook)
    if sys.argv[1:-1] == ["--hook", "--agent"]:
        run_tool("cc-match", lambda: hook(agent=sys.argv[-1]))
    from cc_match.cli import app

    run_tool("cc-match", lambda: app(windows_expand_args=False))
