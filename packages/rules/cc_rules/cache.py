"""Keep each rule set as JSON text, so that the hook loads no YAML parser.

An entry starts with a checksum over the state of its files and its own text. One comparison
therefore catches an edit, an upgrade and a damaged entry, and deleting the cache is always safe.
"""

from __future__ import annotations

import os
import time
from zlib import crc32

from cc_rules import __version__
from cc_rules.rule import ALLOW_SHELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_rules.discovery import Origin

# A second edit within one tick of the file system's clock would leave the same stamp.
_TICK_NS = 10_000_000
_COARSE_TICK_NS = 2_000_000_000


def rule_set_json(origins: list[Origin]) -> bytes:
    if not origins:
        return b'{"v":1,"rules":[],"problems":[]}'
    stamps = [_stamp(path) for path, _, _ in origins]
    settled = all(_settled(stamp[-1]) for stamp in stamps)
    state = crc32(ascii((__version__, os.environ.get(ALLOW_SHELL), origins, stamps)).encode())
    home = os.environ.get("CC_ENFORCER_HOME") or os.path.expanduser("~/.cc-enforcer")
    folders = sorted({path.rpartition(os.sep)[0] for path, _, _ in origins})
    entry = f"{home}/cache/rules-{crc32(ascii(folders).encode()):08x}"
    try:
        with open(entry, "rb") as file:
            checksum, text = file.read(8), file.read()
        if checksum == b"%08x" % crc32(text, state):
            return text
    except OSError:
        pass
    import json

    from cc_rules.ruleset import read_rule_set

    text = json.dumps(read_rule_set(origins), separators=(",", ":")).encode()
    if settled:
        _store(home, entry, b"%08x" % crc32(text, state) + text)
    return text


def _stamp(path: str) -> tuple[int, int, int, int]:
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0, 0, 0
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _settled(changed_ns: int) -> bool:
    return time.time_ns() - changed_ns > (_TICK_NS if changed_ns % 10**9 else _COARSE_TICK_NS)


def _store(home: str, entry: str, content: bytes) -> None:
    from cc_rules.atomic import replace_file

    umask = os.umask(0o077)
    try:
        os.makedirs(f"{home}/cache", exist_ok=True)
        replace_file(entry, content, 0o600)
    except OSError:
        pass  # the next call parses again
    finally:
        os.umask(umask)
