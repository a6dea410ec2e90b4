"""Stop work that takes too long."""

import marshal
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from cc_match.system.limits import PARSE_SECONDS, CheckFailed

if sys.platform == "win32":
    from cc_match.system.windows_timer import SIGNAL, set_timer
else:  # CPU time, so that a busy machine is no fault
    SIGNAL, set_timer = signal.SIGVTALRM, partial(signal.setitimer, signal.ITIMER_VIRTUAL)

Result = TypeVar("Result")

_SHORT_TEXT = 90_000  # characters, whose number bounds the time that a parser can take


class _OutOfTime(Exception):
    pass


def within(seconds: float, what: str, work: Callable[[], Result]) -> Result:
    """For Python code and regexes."""
    set_timer(seconds)
    try:
        try:
            return work()
        finally:
            set_timer(0)
    except _OutOfTime:
        raise CheckFailed(f"{what} ran out of CPU time") from None


def is_long(text: str | bytes) -> bool:
    return len(text) > _SHORT_TEXT


def apart(what: str, work: Callable[[], Result]) -> Result:
    """For native code, which no signal handler interrupts: get its plain data from a child."""
    if sys.platform == "win32":  # which has no fork, so only the limits on size hold
        return work()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            signal.setitimer(signal.ITIMER_PROF, PARSE_SECONDS)  # whose signal ends the process
            with open(writing, "wb") as pipe:
                pipe.write(marshal.dumps(cast("Any", work())))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    if os.waitpid(child, 0)[1]:
        raise CheckFailed(f"{what} did not finish within {PARSE_SECONDS:g} s of CPU time")
    result: Result = marshal.loads(answer)
    return result


def _interrupt(*_: object) -> None:
    raise _OutOfTime


signal.signal(SIGNAL, _interrupt)
