"""Fields of what the user and Claude said."""

from __future__ import annotations

import os

from cc_log.lean import dumps, load_object
from cc_match.fields.tool import texts_in
from cc_match.forms import Form
from cc_match.limits import TRANSCRIPT_BYTES, CheckFailed
from cc_match.reports.hook import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_match.events.event import Event, Forms
    from cc_rules.shapes import Json

_OUR_WORDS = (MARK, "/cc-enforcer", "cc-enforcer: ")
_DENIALS = (MARK, "PreToolUse:", "The user doesn't want", "requested permissions")


def user_prompt(event: Event) -> Forms:
    return [Form(event.call.payload["prompt"])]


def last_message(event: Event) -> Forms:
    payload = event.call.payload
    return [Form(str(payload.get("last_assistant_message") or payload.get("reason") or ""))]


def transcript(event: Event) -> Forms:
    """As plain text, and as the JSON that Hookify's rules were written against."""
    rows = [row for row in _rows(event) if not _is_ours(row)]
    final = str(event.call.payload.get("last_assistant_message") or "")
    words = [text for row in rows for block in _blocks(row) for text in _words(block)]
    raw = [dumps(row["message"].get("content")).decode() for row in rows]
    return [Form("\n".join([*words, final])), Form("\n".join([*raw, final]))]


def turn(event: Event) -> Forms:
    said: dict[object, str] = {}
    for row in _rows(event):
        for block in _blocks(row):
            if row["type"] == "assistant":
                said[block.get("id") or object()] = "\n".join(_words(block))
            elif block.get("type") == "tool_result":
                if _was_denied(row, block):
                    said.pop(block.get("tool_use_id"), None)
            elif not row.get("isMeta") or "Stop hook" in str(block.get("text")):
                said.clear()  # a prompt, or the feedback on an earlier stop
    texts = [text for text in said.values() if text]
    final = str(event.call.payload.get("last_assistant_message") or "")
    # The final message may or may not be on disk yet.
    return [Form("\n".join(texts if texts[-1:] == [final] else [*texts, final])), Form(final)]


def _rows(event: Event) -> Iterator[Json]:
    event.call.need_disk()
    path = event.call.payload.get("transcript_path")
    if not isinstance(path, str) or not os.path.isfile(path):
        return
    if os.path.getsize(path) > TRANSCRIPT_BYTES:
        raise CheckFailed(f"the transcript is larger than {TRANSCRIPT_BYTES:,} bytes")
    with open(path, "rb") as file:
        for line in file:
            row = load_object(line) or {}
            if row.get("type") in ("user", "assistant") and isinstance(row.get("message"), dict):
                yield row


def _blocks(row: Json) -> list[Json]:
    content = row["message"].get("content")
    if isinstance(content, list):
        return [block for block in content if isinstance(block, dict)]
    return [{"type": "text", "text": content}]


def _words(block: Json) -> Iterator[str]:
    return texts_in([block.get(key) for key in ("text", "name", "input", "content")])


def _is_ours(row: Json) -> bool:
    texts = (text for block in _blocks(row) for text in _words(block))
    return row["type"] == "user" and any(word in text for text in texts for word in _OUR_WORDS)


def _was_denied(row: Json, result: Json) -> bool:
    text = "\n".join(_words(result))
    refused = "toolDenialKind" in row or any(sign in text for sign in _DENIALS)
    return bool(result.get("is_error")) and refused
