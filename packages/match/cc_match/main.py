"""The entry point of cc-match."""

import sys

from cc_rules.main import run_tool


def main() -> None:
    if sys.argv[1:] == ["--hook"]:  # the hook's call, which cannot afford typer
        from cc_match.hook import hook

        run_tool("cc-match", hook)
    else:
        from cc_match.cli import app

        run_tool("cc-match", app)
