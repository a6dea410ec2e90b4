"""Text that has the shape of a secret: finding it, and masking it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_NAME = (
    r"(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|auth)[_-]?key)"
)
_NAME_WORDS = ["passw", "passphrase", "secret", "token", "credential"] + [
    f"{kind}{joint}key" for kind in ("api", "access", "private", "auth") for joint in ("", "_", "-")
]
_PREFIXES = [
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "glrt-",
    "sk_live_",
    "rk_live_",
    "sk_test_",
    "whsec_",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xapp-",
    "npm_",
    "pypi-",
    "hf_",
    "sk-",
    "sbp_",
    "sb_secret_",
    "shpat_",
    "shpss_",
    "dop_v1_",
    "dckr_pat_",
    "gsk_",
    "xai-",
    "pplx-",
    "r8_",
    "lin_api_",
    "ntn_",
    "figd_",
    "sntrys_",
    "hvs.",
    "tskey-",
    "GOCSPX-",
    "AIza",
    "ya29.",
    "SG.",
    "AGE-SECRET-KEY-",
    "eyJ",
]


class _Shape(NamedTuple):
    kind: str
    words: Sequence[str]  # one of these is in any text that it matches, in lower case
    regex: str  # whose one group is the secret


_SHAPES = (
    _Shape(
        "token",
        [prefix.lower() for prefix in _PREFIXES],
        rf"(?<![\w/+-])(?:{'|'.join(map(re.escape, _PREFIXES))})"
        r"((?=[\w.-]{0,200}[\dA-Z])[\w.-]{16,})",
    ),
    _Shape("token", ["akia", "asia"], r"\b(?:AKIA|ASIA)([0-9A-Z]{16})\b"),
    _Shape("token", ["hooks.slack.com"], r"hooks\.slack\.com/services/([\w/]+)"),
    _Shape(
        "private key",
        ["private key"],
        r"PRIVATE KEY(?: BLOCK)?-----((?:[\w+/=\s:,\\]|-(?!-)){16,})",
    ),
    _Shape("password in a URL", ["://"], r"://[^\s:/@]{0,100}:([^\s/@$]{3,200})@"),
    _Shape(
        "authorization header",
        ["bearer ", "basic "],
        r"(?i:\b(?:bearer|basic) )((?=[\w+/.-]{0,200}[\d=])[\w+/.=-]{12,})",
    ),
    _Shape(
        "assigned secret",
        _NAME_WORDS,
        rf"""(?i:{_NAME})(?i:_?key)?\\?["']?(?: ?: ?\w+)?\s{{0,9}}(?::=|=>|[:=])\s{{0,9}}"""
        r"""\\?["']([^"'\s$<{][^"'\n]{5,})""",
    ),
    _Shape(
        "assigned secret",
        _NAME_WORDS,
        rf"(?i:{_NAME})(?i:_?key)?(?:=|: | = |(?<=--password)\s|(?<=--token)\s)"
        r"((?=[^\s(\[]{0,200}\d)[\w+/!@#%^*=~-]{8,})(?![\w(\[.])",
    ),
)
_PLACEHOLDER = re.compile(
    r"(?i:example|sample|test|fake|dummy|mock|your|change|placeholder|redacted|secret|passw|token"
    r"|todo|invalid|expired|xxx|1234|abcd|0000)|(.)\1{4}|[\s$<>{}|\\]|\.\.\.|^[/.]|://"
)
# Words joined by signs or by letter case, each with a few digits at most: a name, not a secret.
_WORDS = re.compile(
    r"(?:(?:[A-Z]?[a-z]{3,}(?![a-z])|[A-Z]{3,}(?![A-Z])|v(?=\d))\d{0,4}[_/.:@#!-]*){2,}"
)
_MASK = "****"
_SETTING = 2000  # characters on each side that can show a part to be secret


def masked(text: str) -> str:
    return masked_part(text, 0, len(text))


def masked_part(text: str, start: int, end: int) -> str:
    """`text[start:end]`, without whatever lies in a secret."""
    parts: list[str] = []
    for first, last, _ in sorted(_secrets(text, max(start - _SETTING, 0), end + _SETTING)):
        if first < end and last > start:
            parts += [text[start:first], _MASK] if first > start or not parts else []
            start = last
    return "".join([*parts, text[start:end]])


def credentials_in(text: str) -> Iterator[tuple[str, int]]:
    """The kind and offset of each that is likely to be real. Masking is less particular."""
    taken = 0
    for start, end, kind in sorted(_secrets(text, 0, len(text))):
        value = text[start:end]
        if kind == "private key":
            is_real = bool(re.match(r"(?:\s|\\n)+[\w+/]{40}", value))
        else:
            is_mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value) and len(value) >= 10
            is_public = text.endswith(("sk_test_", "eyJ"), 0, start) or value.startswith(
                ("pk_", "eyJ")
            )
            is_real = bool(is_mixed) and not (
                is_public
                or _PLACEHOLDER.search(value)
                or _WORDS.fullmatch(value[:100])
                or (
                    kind == "assigned secret"
                    and _echoes_its_name(value, text[max(start - 60, 0) : start])
                )
            )
        if is_real and start >= taken:
            taken = end
            yield kind, start


def _echoes_its_name(value: str, before: str) -> bool:
    """A dummy often does, as in `refresh_token = "refresh456"`."""
    name = "".join(re.findall(r"[A-Za-z][\w-]*", before)[-1:])
    return any(
        word.lower() in value.lower() for word in re.findall("[A-Za-z][a-z]{4,}|[A-Z]{5,}", name)
    )


def _secrets(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    lower = text[start:end].lower()
    for kind, words, regex in _SHAPES:
        if any(word in lower for word in words):
            yield from (
                (*found.span(1), kind) for found in re.compile(regex).finditer(text, start, end)
            )


def redacted(value: Any, key: str = "") -> Any:
    """A JSON value with every secret masked, also one that only its key gives away."""
    if isinstance(value, dict):
        return {name: redacted(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [redacted(inner, key) for inner in value]
    if not isinstance(value, str):
        return value
    return _MASK if re.search(f"(?i){_NAME}$", key) else masked(value)
