"""The entry point of cc-rules."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def main() -> None:
    if sys.argv[1:] == ["attach"]:  # the hook's call, which cannot afford typer
        from cc_rules.attach import attach

        run_tool("cc-rules", attach)
    else:
        from cc_rules.cli import app

        run_tool("cc-rules", app)


def run_tool(name: str, work: Callable[[], object]) -> None:
    """The error boundary: a failure becomes one line and exit code 2."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        work()
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except Exception as error:
        from cc_rules.problems import printable

        expected = isinstance(error, (OSError, ValueError))
        cause = str(error) if expected else f"internal error, please report it: {error!r}"
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}; check that path"
        print(f"{name}: {printable(cause)}", file=sys.stderr)
        sys.exit(2)
    os._exit(0)  # the interpreter's own shutdown would add milliseconds to every tool call
