"""A change to one file, whatever makes it: a file tool, a shell command or a commit."""

from __future__ import annotations

import os

from cc_match.forms import Form
from cc_match.lean import cached
from cc_match.limits import FILE_BYTES, CheckFailed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.call import Call


class Change:
    """Subclasses say as much as they know. None always means unknown, never empty."""

    deletes = False
    source = ""  # the file that it is a copy of

    def __init__(self, path: str, call: Call) -> None:
        self.path = path
        self.call = call

    def kind(self) -> str | None:
        if self.deletes:
            return "delete"
        self.call.need_disk()
        return "modify" if os.path.lexists(self.path) else "create"

    def was_tracked(self) -> bool | None:
        return None

    @cached
    def before(self) -> str | None:
        self.call.need_disk()
        return read_file(self.path)

    @cached
    def after(self) -> str | None:
        return None

    def new_text(self) -> list[Form] | None:
        return None

    def old_text(self) -> list[Form] | None:
        return None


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
