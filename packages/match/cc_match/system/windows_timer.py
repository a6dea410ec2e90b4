"""What setitimer does elsewhere: a signal after some seconds, here of the clock.

A thread of Python's could not send it, since a running regex never gives up the interpreter. So
Windows itself calls PyErr_SetInterruptEx, which is made to be called from anywhere.
"""

import ctypes
import signal
import sys

assert sys.platform == "win32"

SIGNAL = signal.SIGBREAK

_WAIT_FOR_THE_CALL = ctypes.c_void_p(-1)
_kernel = ctypes.WinDLL("kernel32")
_timer = ctypes.c_void_p()


def set_timer(seconds: float) -> None:
    """Zero stops it."""
    if _timer.value:
        _kernel.DeleteTimerQueueTimer(None, _timer, _WAIT_FOR_THE_CALL)
        _timer.value = None
    if seconds:
        interrupt, due = ctypes.pythonapi.PyErr_SetInterruptEx, int(1000 * seconds) + 1
        _kernel.CreateTimerQueueTimer(ctypes.byref(_timer), None, interrupt, int(SIGNAL), due, 0, 0)
