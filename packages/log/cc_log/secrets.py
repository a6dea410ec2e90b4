"""Mask text that has the shape of a secret."""

import re
from collections.abc import Iterator
from typing import Any

_NAME = (
    r"(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|auth)[_-]?key)"
)
# In each shape, the one group is the part to hide.
_SHAPES = (
    r"\b(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|npm_|pypi-|hf_"
    r"|sk-|shpat_|dop_v1_|AIza|ya29\.|SG\.|eyJ)((?=[\w.-]{0,200}[\dA-Z])[\w.-]{16,})",
    r"\b(?:AKIA|ASIA)([0-9A-Z]{16})",
    r"PRIVATE KEY(?: BLOCK)?-----((?:[\w+/=\s:,\\]|-(?!-)){16,})",
    r"://[^\s:/@]{0,100}:([^\s/@$]{3,200})@",
    r"hooks\.slack\.com/services/([\w/]+)",
    r"(?i:\b(?:bearer|basic) )((?=[\w+/.-]{0,200}[\d=])[\w+/.=-]{12,})",
    rf"""(?i:{_NAME})\w{{0,40}}\\?["']?(?: ?: ?\w+)?\s{{0,9}}(?::=|=>|[:=])\s{{0,9}}"""
    rf"""\\?["']([^"'\s$<{{][^"'\n]{{5,}})""",
    rf"(?i:{_NAME})\w{{0,40}}(?:=|: | = |(?<=--password)\s|(?<=--token)\s)"
    rf"((?=[^\s(\[]{{0,200}}\d)[\w+/.!@#%^*=~-]{{8,}})(?![\w(\[])",
)
_MASK = "****"
_SETTING = 2000  # characters on each side that can show a part to be secret


def masked(text: str) -> str:
    return masked_part(text, 0, len(text))


def masked_part(text: str, start: int, end: int) -> str:
    """`text[start:end]`, without whatever lies in a secret."""
    parts: list[str] = []
    for first, last in sorted(_secrets(text, max(start - _SETTING, 0), end + _SETTING)):
        if first < end and last > start:
            parts += [text[start:first], _MASK] if first > start or not parts else []
            start = last
    return "".join([*parts, text[start:end]])


def _secrets(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for shape in _SHAPES:
        yield from (found.span(1) for found in re.compile(shape).finditer(text, start, end))


def redacted(value: Any, key: str = "") -> Any:
    """A JSON value with every secret masked, also one that only its key gives away."""
    if isinstance(value, dict):
        return {name: redacted(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [redacted(inner, key) for inner in value]
    if not isinstance(value, str):
        return value
    return _MASK if re.search(f"(?i){_NAME}$", key) else masked(value)
