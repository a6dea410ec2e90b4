"""Ask git, without changing anything in the repository."""

import os
import subprocess
from shlex import quote

from cc_match.system.limits import FILE_BYTES, GIT_SECONDS, CheckFailed, StandsDown


def git(
    folder: str,
    *arguments: str,
    stdin: bytes = b"",
    env: dict[str, str] | None = None,
    seconds: float = GIT_SECONDS,
) -> bytes:
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", "-C", folder, *arguments],
            input=stdin,
            env=os.environ | {"LANGUAGE": "en"} | (env or {}),
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise CheckFailed(f"git {arguments[0]} gave no answer in time") from None
    except (OSError, ValueError) as error:
        raise CheckFailed(f"git did not run ({error})") from None
    said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
    if done.returncode and ("dubious ownership" in said or "unsafe repository" in said):
        fix = f"if you trust it, run: git config --global --add safe.directory {quote(folder)}"
        raise StandsDown("git", f"git refuses {folder}, which belongs to someone else", fix)
    if done.returncode > 1 or (done.returncode and said):
        raise CheckFailed(f"git {arguments[0]} failed ({said})")
    return done.stdout


def git_paths(folder: str, *arguments: str, stdin: bytes = b"") -> list[str]:
    """The output of a command that was given -z."""
    return os.fsdecode(git(folder, *arguments, stdin=stdin)).split("\0")[:-1]


class Blobs:
    """Read many objects through one git process."""

    def __init__(self, root: str, env: dict[str, str] | None = None) -> None:
        self._git = subprocess.Popen(
            ["git", "-C", root, "cat-file", "--batch"],
            env=os.environ | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self) -> "Blobs":
        return self

    def __exit__(self, *_: object) -> None:
        self._git.communicate()

    def read(self, name: str) -> bytes | None:
        """None if there is no such object. At most one byte past the size limit is kept."""
        requests, answers = self._git.stdin, self._git.stdout
        if "\n" in name or not requests or not answers:
            return None
        requests.write(os.fsencode(name) + b"\n")
        requests.flush()
        size = answers.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            return None
        content = answers.read(min(int(size), FILE_BYTES + 1))
        left = int(size) - len(content) + 1  # and the line break that ends the answer
        while left > 0 and (skipped := answers.read(min(left, FILE_BYTES))):
            left -= len(skipped)
        return content
