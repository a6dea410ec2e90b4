"""Reading JSON without importing `json`.

Claude Code waits for the hook on every tool call. Importing `json` pulls in `re` and `enum`, which
costs as much as starting Python, so this module drives json's own C scanner. For the same reason
the hook path uses `os.path`, plain classes, and `TYPE_CHECKING = False` in place of `typing`.
"""

from __future__ import annotations

from _json import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from cc_rules.shapes import Json


class _Defaults:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_scan = make_scanner(_Defaults)  # type: ignore[arg-type]


def loads(text: str) -> Any:
    try:
        value, end = _scan(text, 0)
        if end == len(text):
            return value
    except Exception:  # the scanner cannot word its errors until `json` is imported
        pass
    import json

    return json.loads(text)


def read_objects(lines: Iterable[bytes]) -> Iterator[tuple[Json, str]]:
    """Yield each object of JSON Lines or pretty-printed JSON, with its text on one line."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        try:
            text = line.decode("utf-8-sig" if line.startswith(b"\xef") else "utf-8").strip()
            if not text:
                continue
            if text.startswith("{") and not text.endswith("}"):
                for _, line in numbered:
                    text += line.decode().strip()
                    if line.startswith(b"}"):
                        break
            value = loads(text)
        except UnicodeDecodeError:
            raise ValueError(f"input line {number}: not UTF-8; save the input as UTF-8") from None
        except RecursionError:
            raise ValueError(f"input line {number}: JSON nested too deeply to read") from None
        except ValueError as error:
            raise ValueError(
                f"input line {number}: not JSON ({error}); give one UTF-8 JSON object a line"
            ) from None
        if not isinstance(value, dict):
            raise ValueError(f"input line {number}: not a JSON object; give a hook payload")
        yield value, text
