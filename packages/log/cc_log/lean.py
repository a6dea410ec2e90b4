"""JSON without importing `json`, which would double the hook's start-up time.

cc_rules.lean explains the trick. The two packages do not import each other, so each has the part
of it that it needs.
"""

from __future__ import annotations

from _json import encode_basestring_ascii, make_encoder, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

_settings = {"strict": True, "object_hook": None, "object_pairs_hook": None}
_settings |= {"parse_float": float, "parse_constant": float, "parse_int": int}  # type: ignore[dict-item]
_scan = make_scanner(type("Settings", (), _settings))  # type: ignore[arg-type]
_encode = make_encoder(None, list, encode_basestring_ascii, None, ":", ",", False, False, True)


def dumps(value: object) -> bytes:
    """One compact line of ASCII, so that even a lone surrogate survives."""
    return "".join(_encode(value, 0)).encode()


def load_object(line: bytes) -> Json | None:
    """None unless the line is one whole JSON object."""
    try:
        text = line.decode().strip()
        value, end = _scan(text, 0)
    except Exception:  # without `json` the scanner's errors take several forms
        return None
    return value if end == len(text) and isinstance(value, dict) else None
