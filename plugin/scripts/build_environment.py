"""Build the plugin's private Python environment in the folder given, once, under a lock.

venv/     the tools and their libraries
launch/   what the hook runs: each tool without `site`, which saves milliseconds a call
bin/      links to the tools alone, for Claude's shell
ready     written last, so that a half-built environment is built again
"""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PLUGIN = Path(__file__).resolve().parent.parent
ENTRY_MODULES = {
    "cc-rules": "cc_rules.main",
    "cc-match": "cc_match.main",
    "cc-log": "cc_log.main",
    "cc-cleanup": "cc_cleanup.cli",
}
STEP_SECONDS = 240
RETRY_SECONDS = 60  # without a pause, an offline machine would wait for pip on every call


def ensure(environment: Path) -> None:
    environment.parent.mkdir(parents=True, exist_ok=True)
    failure = environment / "failure"
    with open(environment.parent / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (environment / "ready").exists() and (environment / "venv/bin/python").exists():
            remove_older(environment)
            return
        if failure.exists() and 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
            sys.exit(failure.read_text())
        shutil.rmtree(environment, ignore_errors=True)
        environment.mkdir()
        try:
            build(environment)
        except subprocess.SubprocessError as error:
            failure.write_text(explain(error))
            sys.exit(failure.read_text())
        remove_older(environment)


def remove_older(environment: Path) -> None:
    """Those of earlier versions, unless a running session's keeper holds a lock on one."""
    for other in environment.parent.glob("[0-9]*.*/"):
        if number(other) < number(environment) and not other.is_symlink():
            descriptor = os.open(other, os.O_RDONLY)
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(other, ignore_errors=True)
            os.close(descriptor)


def number(environment: Path) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", environment.name)]


def build(environment: Path) -> None:
    venv = environment / "venv"
    python = venv / "bin/python"
    # In a checkout `source` holds links; once installed, copies.
    source = (PLUGIN / "source/pyproject.toml").resolve().parent
    if uv := shutil.which("uv"):
        run(uv, "venv", "--no-project", "--python", sys.executable, venv)
        run(uv, "pip", "install", "--compile-bytecode", "--python", python, source)
    else:
        run(sys.executable, "-I", "-m", "venv", venv)
        run(python, "-I", "-m", "pip", "install", "--disable-pip-version-check", source)
    libraries = str(next(venv.glob("lib/python*/site-packages")))
    (environment / "launch").mkdir()
    (environment / "bin").mkdir()
    for tool, module in ENTRY_MODULES.items():
        launcher = (
            f"import sys\nsys.path.append({libraries!a})\nfrom {module} import main\nmain()\n"
        )
        (environment / "launch" / tool).write_text(launcher)
        (environment / "bin" / tool).symlink_to(venv / "bin" / tool)
    (environment / "ready").touch()


def run(*command: str | Path) -> None:
    # From the plugin's folder, so that no project's pyproject.toml or uv.toml chooses the index.
    subprocess.run(command, cwd=PLUGIN, capture_output=True, timeout=STEP_SECONDS, check=True)


def explain(error: subprocess.SubprocessError) -> str:
    said = (getattr(error, "stderr", None) or getattr(error, "stdout", None) or b"").decode(
        errors="replace"
    )
    last_words = " ".join(said.split())[-300:] or "it timed out"
    needs = "It needs a package index, and uv or Python's venv module (apt install python3-venv)"
    return f"setting up the tools failed ({last_words}). {needs}"


if __name__ == "__main__":
    try:
        ensure(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"setting up the tools failed ({error})")
