"""Compiled regexes, without importing `re` on every call.

That import costs as much as the rest of cc-match. So the arguments that `re` hands to its C engine
are cached, and later calls hand them over directly.
"""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import sys
from zlib import crc32

from cc_log.places import home
from cc_match.saved import read_saved, save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern

_WORTH_CACHING = "re" not in sys.modules
_compiled: dict[tuple[str, bool], Pattern[str]] = {}


def compiled(regex: str, case_sensitive: bool) -> Pattern[str]:
    if (regex, case_sensitive) not in _compiled:
        key = ascii((sys.version, regex, case_sensitive))
        path = f"{home()}/cache/regexes/{crc32(key.encode()):08x}"
        if _WORTH_CACHING and (saved := read_saved(path)) and saved["key"] == key:
            _compiled[regex, case_sensitive] = _sre.compile(*saved["arguments"])
        else:
            _compiled[regex, case_sensitive] = _compile(regex, case_sensitive, key, path)
    return _compiled[regex, case_sensitive]


def _compile(regex: str, case_sensitive: bool, key: str, path: str) -> Pattern[str]:
    import re
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        pattern = re.compile(regex, 0 if case_sensitive else re.IGNORECASE)
        if _WORTH_CACHING and (arguments := _engine_arguments(pattern)):
            save(path, {"key": key, "arguments": arguments})
    return pattern


def _engine_arguments(pattern: Pattern[str]) -> tuple[object, ...] | None:
    """None unless they give the very same pattern, since the engine's interface is private."""
    try:
        compiler = sys.modules["re._compiler" if sys.version_info >= (3, 11) else "sre_compile"]
        parser = sys.modules["re._parser" if sys.version_info >= (3, 11) else "sre_parse"]
        code = compiler._code(parser.parse(pattern.pattern, pattern.flags), pattern.flags)
        arguments: tuple[object, ...]
        arguments = (pattern.pattern, pattern.flags, [*map(int, code)], pattern.groups, {}, ())
        return arguments if _sre.compile(*arguments) == pattern else None
    except (AttributeError, KeyError, TypeError):
        return None
