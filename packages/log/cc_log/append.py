"""The hook's last stage: store each record, then pass on the record or its reply."""

from __future__ import annotations

import sys

from cc_log import store
from cc_log.lean import dumps, load_object
from cc_log.places import log_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_log.lean import Json


def append(reply_only: bool) -> None:
    failure = ""
    for record in _records():
        path, notice = log_path(record["payload"]), ""
        try:
            store.append(path, record)
        except OSError as error:
            notice = failure = (
                f"cannot write the log {path} ({error.strerror or error}); "
                "mend that, or set CC_ENFORCER_HOME to another folder"
            )
        sys.stdout.buffer.write(dumps(_reply(record, notice) if reply_only else record) + b"\n")
        sys.stdout.buffer.flush()
    if failure and not reply_only:
        raise OSError(failure)


def _reply(record: Json, notice: str) -> Json:
    reply: Json = record.get("reply") or {}
    if notice:
        told = f"[cc-enforcer] {notice}. Rules still apply, except those that need history."
        reply["systemMessage"] = f"{reply.get('systemMessage', '')}\n{told}".strip()
    return reply


def _records() -> Iterator[Json]:
    """Read JSON Lines, or pretty-printed values."""
    lines = enumerate(sys.stdin.buffer, 1)
    for number, text in lines:
        text = text.removeprefix(b"\xef\xbb\xbf")
        if text.isspace():
            continue
        if text.strip() == b"{":
            parts = [text]
            for _, line in lines:
                parts.append(line)
                if line.startswith(b"}"):
                    break
            text = b"".join(parts)
        record = load_object(text)
        if not record or not isinstance(record.get("payload"), dict):
            raise ValueError(f"input line {number}: not a verdict; pipe in cc-match's JSON")
        yield record
