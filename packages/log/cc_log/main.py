"""The entry point of cc-log."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def main() -> None:
    if sys.argv[1:] == ["append", "--reply"]:  # the hook's call, which cannot afford typer
        from cc_log.append import append

        run_tool("cc-log", lambda: append(reply_only=True))
        os._exit(0)  # nor the interpreter's shutdown
    from cc_log.cli import app

    run_tool("cc-log", app)


def run_tool(name: str, work: Callable[[], object]) -> None:
    """The error boundary: a failure becomes one line and exit code 2."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        work()
    except BrokenPipeError:
        os._exit(0)
    except (OSError, ValueError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}; check that path"
        sys.stderr.write(f"{name}: {printable(cause)}\n")
        sys.exit(2)
    except Exception as error:
        sys.stderr.write(f"{name}: internal error, please report it: {error!r}\n")
        sys.exit(2)


def printable(text: str) -> str:
    """Escape what a terminal would act on."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
