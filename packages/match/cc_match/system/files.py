"""Paths, and the text of files."""

import os

from cc_match.system.limits import FILE_BYTES, CheckFailed


def absolute(path: str, cwd: str) -> str:
    if path == "~" or path.startswith("~/"):
        path = os.path.expanduser("~") + path[1:]
    return os.path.normpath(os.path.join(cwd, path))


def real(path: str) -> str:
    """With links followed, unless no file could have such a name."""
    return os.path.realpath(path) if path.isprintable() else path


def read_file(path: str) -> str | None:
    """A file's text: empty if it does not exist, None if it is not text."""
    if not os.path.lexists(path):
        return ""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return as_text(file.read(FILE_BYTES + 1))
    except OSError as error:
        raise CheckFailed(f"cannot read {path} ({error.strerror})") from None


def as_text(content: bytes) -> str | None:
    """None for binary content. Line ends become LF, as Claude Code's tools see them."""
    if b"\0" in content:
        return None
    if len(content) > FILE_BYTES:
        raise CheckFailed(f"the file is larger than {FILE_BYTES:,} bytes")
    return content.decode("utf-8", "replace").removeprefix("\ufeff").replace("\r\n", "\n")
