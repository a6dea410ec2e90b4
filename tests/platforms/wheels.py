"""Check that an install compiles nothing, on any platform and Python that we claim.

.venv/bin/python -m tests.platforms.wheels

pip would judge markers by this machine, so uv picks the versions that an install would get there.
pip must then find a wheel of each.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.sandbox import BIN, REPOSITORY

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
# uv's name for each, and the wheel tags that it accepts.
PLATFORMS = {
    **{
        f"{cpu}-manylinux_2_28": [f"manylinux_2_{n}_{cpu}" for n in (28, 17)]
        for cpu in ("x86_64", "aarch64")
    },
    "x86_64-unknown-linux-musl": ["musllinux_1_2_x86_64"],
    "aarch64-unknown-linux-musl": ["musllinux_1_2_aarch64"],
    "x86_64-apple-darwin": ["macosx_13_0_x86_64"],
    "aarch64-apple-darwin": ["macosx_13_0_arm64"],
    "x86_64-pc-windows-msvc": ["win_amd64"],
}
OPTIONAL = ("ast-grep-py", "tree-sitter")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def build_wheel(folder, tag):
    env = os.environ | {"CC_ENFORCER_PLATFORM": tag}
    run(
        BIN / "hatchling", "build", "-t", "wheel", "-d", folder, cwd=REPOSITORY, env=env, check=True
    )
    return next(folder.glob("*.whl"))


def versions_for(wheel, platform, python):
    target = ("--python-platform", platform, "--python-version", python)
    options = ("--quiet", "--no-header", "--no-annotate")
    done = run(BIN / "uv", "pip", "compile", *options, *target, "-", input=str(wheel), check=True)
    return [line for line in done.stdout.splitlines() if "==" in line]


def download(pins, tags, python, folder):
    """Returns pip's complaint, if it has one."""
    target = [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    options = ("--only-binary", ":all:", "--no-deps", "--dest", folder)
    done = run(sys.executable, "-m", "pip", "download", *options, *target, *pins)
    return done.stderr.strip().rpartition("\n")[2] if done.returncode else ""


def main():
    failures = 0
    with tempfile.TemporaryDirectory() as temporary:
        store = Path(temporary, "downloads")
        for platform, tags in PLATFORMS.items():
            wheel = build_wheel(Path(temporary, platform), tags[0])
            for python in PYTHONS:
                pins = versions_for(wheel, platform, python)
                pure = {"==".join(f.name.split("-")[:2]) for f in store.glob("*-none-any.whl")}
                native = [pin for pin in pins if pin.replace("-", "_") not in pure]
                complaint = download(native, tags, python, store)
                failures += bool(complaint)
                names = {pin.partition("==")[0] for pin in pins}
                without = [f"without {name}" for name in OPTIONAL if name not in names]
                print(platform, python, complaint or "ok", *without, flush=True)
    sys.exit(f"{failures} installs would need a compiler" if failures else 0)


if __name__ == "__main__":
    main()
