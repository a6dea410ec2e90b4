"""Build the plugin's private Python environment in the folder given, once, under a lock.

venv/     the tools and their libraries
launch/   what the hook runs: each tool without `site`, which saves milliseconds a call
bin/      links to the tools alone, for Claude's shell
ready     written last, so that a half-built environment is built again
"""

import json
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
ON_WINDOWS = sys.platform == "win32"
PROGRAMS, ENDING = ("venv/Scripts", ".exe") if ON_WINDOWS else ("venv/bin", "")
STEP_SECONDS = 240
RETRY_SECONDS = 60  # without a pause, an offline machine would wait for pip on every call


if sys.platform == "win32":  # no library is installed yet that could do this
    import msvcrt

    def wait_for_lock(descriptor: int) -> None:
        for _ in range(STEP_SECONDS // 10):
            with suppress(OSError):  # each try lasts ten seconds
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
        raise OSError("another session is still setting them up")

    def remove_unless_locked(folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)  # no keeper runs here

else:
    import fcntl

    def wait_for_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX)

    def remove_unless_locked(folder: Path) -> None:
        descriptor = os.open(folder, os.O_RDONLY)
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder, ignore_errors=True)
        os.close(descriptor)


def ensure(environment: Path) -> None:
    environment.parent.mkdir(parents=True, exist_ok=True)
    failure = environment / "failure"
    with open(environment.parent / "lock", "a") as lock:
        wait_for_lock(lock.fileno())
        if (environment / "ready").exists() and program(environment, "python").exists():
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
            remove_unless_locked(other)


def number(environment: Path) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", environment.name)]


def build(environment: Path) -> None:
    venv = environment / "venv"
    python, source = program(environment, "python"), find_source()
    if uv := shutil.which("uv"):
        run(uv, "venv", "--no-project", "--python", sys.executable, venv)
        run(uv, "pip", "install", "--compile-bytecode", "--python", python, source)
    else:
        run(sys.executable, "-I", "-m", "venv", venv)
        run(python, "-I", "-m", "pip", "install", "--disable-pip-version-check", source)
    libraries = str(next(venv.glob("[Ll]ib/**/site-packages")))
    (environment / "launch").mkdir()
    (environment / "bin").mkdir()
    for tool, module in ENTRY_MODULES.items():
        launcher = (
            f"import sys\nsys.path.append({libraries!a})\nfrom {module} import main\nmain()\n"
        )
        (environment / "launch" / tool).write_text(launcher)
        link = shutil.copy if ON_WINDOWS else os.symlink  # where few users may make links
        link(program(environment, tool), environment / "bin" / f"{tool}{ENDING}")
    (environment / "ready").touch()


def program(environment: Path, name: str) -> Path:
    return environment / PROGRAMS / f"{name}{ENDING}"


def find_source() -> Path:
    """In a checkout `source` holds links; once installed, copies.

    Git for Windows checks a link out as a small text file. Then the source is the checkout that
    the plugin is in, or that it was installed from, which has the manual for the skills too.
    """
    if (PLUGIN / "source/packages").is_dir():
        return (PLUGIN / "source/pyproject.toml").resolve().parent
    if (PLUGIN.parent / "pyproject.toml").is_file():
        return PLUGIN.parent
    with suppress(OSError, ValueError, LookupError):  # in plugins/cache/MARKETPLACE/NAME/VERSION
        known = json.loads((PLUGIN.parents[3] / "known_marketplaces.json").read_bytes())
        checkout = Path(known[PLUGIN.parents[1].name]["installLocation"])
        if (PLUGIN / "docs").is_file():
            (PLUGIN / "docs").unlink()
            shutil.copytree(checkout / "docs", PLUGIN / "docs")
        return checkout
    raise OSError("the plugin was copied without its source; install it from the marketplace")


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
