"""The hook's last stage: store each record, then pass on the record or its reply."""

import os
import sys
import time
from collections.abc import Iterator
from datetime import datetime, timezone

from cc_log import store
from cc_log.json_lines import Json, dumps, load_object
from cc_log.places import log_path

# Set by the hook when it gave up on the kept pipeline, which may have stored the call by then.
_FIRST_TRY = "CC_ENFORCER_FIRST_TRY"


def append(reply_only: bool) -> int:
    failure, code = "", 0
    for number, record in _records():
        if not record or not isinstance(record.get("payload"), dict):
            cause = f"input line {number}: not a verdict; pipe in cc-match's JSON"
            print(f"cc-log: {cause}", file=sys.stderr, flush=True)
            code = 2
            continue
        path, notice = log_path(record["payload"]), ""
        try:
            if not _is_stored(path, record):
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
    return code


def _is_stored(path: str, record: Json) -> bool:
    """Whether the first try, which began at the time given, got as far as the log."""
    if not (began := os.environ.get(_FIRST_TRY)) or not os.path.isfile(path):
        return False
    since, now = (
        store.stamp(datetime.fromtimestamp(t, timezone.utc)) for t in (float(began), time.time())
    )
    stored = (old for old, _ in store.read_from(path) if since <= old.get("time", "") <= now)
    return any(old.get("payload") == record["payload"] for old in stored)


def _reply(record: Json, notice: str) -> Json:
    reply: Json = record.get("reply") or {}
    if notice:
        told = f"[cc-enforcer] {notice}. Rules still apply, except those that need history."
        reply["systemMessage"] = f"{reply.get('systemMessage', '')}\n{told}".strip()
    return reply


def _records() -> Iterator[tuple[int, Json | None]]:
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
        yield number, load_object(text)
