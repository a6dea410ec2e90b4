"""The files inside a patch or an archive."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cc_match.shell.command import Command, is_known, workplace
from cc_match.shell.touches import Touch, each
from cc_match.system.files import read_file
from cc_match.system.limits import FILE_BYTES, FILES_PER_WORD
from cc_rules.paths import absolute

_FILE_HEADER = re.compile(r'^--- "?([^\t\n"]+).*\n\+\+\+ "?([^\t\n"]+).*\n', re.MULTILINE)


def patches(command: Command) -> Iterator[Touch]:
    """For `patch`, `git apply` and `git am`."""
    arguments, is_git = command.arguments, command.program == "git"
    if not is_git and arguments.operands:
        yield from each("edit", arguments.values("-o") or arguments.operands[:1], command)
        return
    names = arguments.operands[1:] if is_git else arguments.values("-i", "--input")
    names = names or [target for operator, target in command.redirects if operator == "<"]
    source = command.piped_from
    names = names or (source.arguments.operands if source and source.program == "cat" else [])
    paths = [] if command.is_remote else [absolute(name, workplace(command)) for name in names]
    text = "\n".join(filter(None, (command.stdin, *map(read_file, paths))))
    strip = "".join(arguments.values("-p", "--strip")[-1:]) or "1"
    folder = absolute("".join(arguments.values("-d", "--directory")[-1:]), workplace(command))
    parts, sign = _FILE_HEADER.split(text), "-" if arguments.has("-R", "--reverse") else "+"
    for old, new, hunks in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        old, new = (old, new) if sign == "+" else (new, old)
        name = (old if new == "/dev/null" else new).split(
            "/", int(strip) if strip.isdecimal() else 1
        )[-1]
        added = "\n".join(line[1:] for line in hunks.split("\n") if line.startswith(sign))
        yield Touch("delete" if new == "/dev/null" else "edit", absolute(name, folder), added)


def unpacks(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    if command.program == "unzip":
        extracts = not arguments.has("-l", "-t", "-p", "-v", "-Z")
        archives, folders = arguments.operands[:1], arguments.values("-d")
    else:
        bundled = arguments.subcommand if arguments.positions[:1] == [0] else ""  # tar xzf a.tgz
        extracts = ("x" in bundled or arguments.has("-x", "--extract")) and not arguments.has("-O")
        archives = arguments.values("-f", "--file") or arguments.operands[1 : 2 * ("f" in bundled)]
        folders = arguments.values("-C", "--directory")
    if not extracts or not all(map(is_known, folders)):
        return
    folder = absolute("".join(folders[-1:]), command.cwd)
    archive = absolute("".join(archives[:1]) or "-", command.cwd)
    is_plain = not command.is_remote and not arguments.has("--strip-components", "-j")
    # With the archive out of sight, its name stands for whatever it holds.
    for name in (is_plain and _members(archive)) or [f"({os.path.basename(archive)})"]:
        yield Touch("write", absolute(name.lstrip("/"), folder), method="unpack")


def _members(archive: str) -> list[str]:
    import tarfile  # these two would slow every cold start, and few commands need them
    import zipfile

    with suppress(OSError, EOFError, tarfile.TarError, zipfile.BadZipFile):
        if not os.path.isfile(archive) or os.path.getsize(archive) > FILE_BYTES:
            return []
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                return [name for name in zipped.namelist() if name[-1:] != "/"][:FILES_PER_WORD]
        with tarfile.open(archive) as tarred:
            return [member.name for member in islice(tarred, FILES_PER_WORD) if not member.isdir()]
    return []
