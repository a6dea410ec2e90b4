"""Ask git, without changing anything in the repository."""

import os
import subprocess
from functools import cache

from cc_match.limits import CheckFailed

_SECONDS = 10


def git(
    folder: str, *arguments: str, stdin: bytes = b"", seconds: float | None = _SECONDS
) -> bytes:
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", "-C", folder, *arguments],
            input=stdin,
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise CheckFailed(f"git did not run ({error})") from None
    if done.returncode > 1 or (done.returncode and done.stderr):
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise CheckFailed(f"git {arguments[0]} failed ({said})")
    return done.stdout


def git_paths(folder: str, *arguments: str, stdin: bytes = b"") -> list[str]:
    """The output of a command that was given -z."""
    return os.fsdecode(git(folder, *arguments, stdin=stdin)).split("\0")[:-1]


@cache
def tracked_files(root: str) -> frozenset[str]:
    return frozenset(f"{root}/{path}" for path in git_paths(root, "ls-files", "-z"))
