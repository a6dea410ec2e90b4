"""The error boundary: a failure becomes one line and exit code 2."""

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import NoReturn


def run_tool(name: str, work: Callable[[], int | None]) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    gc.freeze()  # the modules stay for good, so neither a collection nor the exit need walk them
    try:
        code = work()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        code = 0
    except Exception as error:
        expected = isinstance(error, (OSError, ValueError))
        cause = str(error) if expected else f"internal error, please report it: {error!r}"
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}; check that path"
        print(f"{name}: {printable(cause)}", file=sys.stderr)
        code = 2
    sys.exit(code)


def printable(text: str) -> str:
    """Escape what a terminal would act on."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
