"""Run another program for a check, within a time limit."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

from cc_match.system.limits import CheckFailed

_running: set[int] = set()


def run_process(
    what: str, command: list[str], stdin: str, cwd: str, seconds: float, env: dict[str, str]
) -> subprocess.CompletedProcess[str]:
    try:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=os.environ | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # so that a timeout can end its children too
        )
    except (OSError, ValueError) as error:
        raise CheckFailed(f"cannot start {command[0]} ({error})") from None
    _running.add(process.pid)
    with process:
        try:
            said = process.communicate(stdin.encode(errors="replace"), timeout=max(seconds, 0))
        except subprocess.TimeoutExpired:
            _end_group(process.pid)
            raise CheckFailed(f"{what} gave no answer in time") from None
        finally:
            _running.remove(process.pid)
    stdout, stderr = (part.decode(errors="replace").replace("\r\n", "\n") for part in said)
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def end_with_children(number: int, _: object) -> None:
    """A signal handler: what was started for a check must not outlive this process."""
    for group in list(_running):
        with suppress(OSError):
            _end_group(group)
    os._exit(128 + number)


def _end_group(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        os.killpg(leader, signal.SIGKILL)


def program_of(process: int) -> str:
    if os.path.isdir("/proc/self"):
        return os.readlink(f"/proc/{process}/exe")
    listed = subprocess.run(["ps", "-o", "comm=", "-p", str(process)], capture_output=True)
    return os.fsdecode(listed.stdout).strip()
