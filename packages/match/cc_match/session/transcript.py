"""What the user and Claude said, read from Claude Code's transcript."""

import os
from collections.abc import Iterator

from cc_log.json_lines import dumps, load_object
from cc_match.system.limits import TRANSCRIPT_BYTES, CheckFailed
from cc_rules.shapes import Json

MARK = "[cc-enforcer]"  # starts all that we say, so that rules can tell it from the conversation

_OUR_WORDS = (MARK, "/cc-enforcer", "cc-enforcer: ")
_DENIALS = (MARK, "PreToolUse:", "The user doesn't want", "requested permissions")


def conversation(path: str) -> tuple[list[str], list[str]]:
    """As plain text, and as the JSON that Hookify's rules were written against."""
    rows = [row for row in _rows(path) if not _is_ours(row)]
    words = [text for row in rows for block in _blocks(row) for text in _words(block)]
    return words, [dumps(row["message"].get("content")).decode() for row in rows]


def latest_turn(path: str) -> list[str]:
    said: dict[object, str] = {}
    for row in _rows(path):
        for block in _blocks(row):
            if row["type"] == "assistant":
                said[block.get("id") or object()] = "\n".join(_words(block))
            elif block.get("type") == "tool_result":
                if _was_denied(row, block):
                    said.pop(block.get("tool_use_id"), None)
            elif not row.get("isMeta") or "Stop hook" in str(block.get("text")):
                said.clear()  # a prompt, or the feedback on an earlier stop
    return [text for text in said.values() if text]


def texts_in(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, (dict, list)):
            pending += reversed(item.values() if isinstance(item, dict) else item)
        elif item is not None:
            yield str(item)


def _rows(path: str) -> Iterator[Json]:
    if not os.path.isfile(path):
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
