"""The entry point of cc-rules."""

import sys

from cc_rules.attach import attach
from cc_rules.boundary import run_tool


def main() -> None:
    if sys.argv[1:] == ["attach"]:  # the hook's call, which cannot afford typer
        run_tool("cc-rules", attach)
    from cc_rules.cli import app

    run_tool("cc-rules", lambda: app(windows_expand_args=False))
