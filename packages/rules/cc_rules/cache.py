"""Keep each rule set as JSON text, so that the hook loads no YAML parser.

An entry starts with the state of its files and a checksum of its own text. One comparison
therefore catches an edit, an upgrade and a damaged entry, and deleting the cache is always safe.
"""

import json
import os
import time
from contextlib import suppress
from zlib import crc32

from cc_rules import __version__
from cc_rules.discovery import Origin
from cc_rules.paths import changed_ns
from cc_rules.private import home, store_privately, trust_file
from cc_rules.rule import ALLOW_SHELL
from cc_rules.ruleset import read_rule_set
from cc_rules.vocabulary import FIELDS, OPERATORS

# A second edit within one tick of the file system's clock would leave the same stamp.
_TICK_NS = 10_000_000
_COARSE_TICK_NS = 2_000_000_000
_EDITION = (__version__, *FIELDS, *OPERATORS)  # which also grow between releases


def rule_set_json(origins: list[Origin]) -> bytes:
    if not origins:
        return b'{"v":1,"rules":[],"problems":[]}'
    stamps = [_stamp(path) for path, _, _ in origins] + [_stamp(trust_file())]
    settled = all(_settled(stamp[-1]) for stamp in stamps)
    state = ascii((_EDITION, os.environ.get(ALLOW_SHELL), origins, stamps)).encode()
    folders = sorted({os.path.dirname(path) for path, _, _ in origins})
    entry = f"{home()}/cache/rules-{crc32(ascii(folders).encode()):08x}"
    with suppress(OSError), open(entry, "rb") as file:
        heading, _, text = file.read().partition(b"\n")
        if heading == b"%s %d" % (state, crc32(text)):
            return text
    text = json.dumps(read_rule_set(origins), separators=(",", ":")).encode()
    if settled:
        with suppress(OSError):  # the next call parses again
            store_privately(entry, b"%s %d\n%s" % (state, crc32(text), text))
    return text


def _stamp(path: str) -> tuple[int, int, int, int]:
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0, 0, 0
    return status.st_size, status.st_ino, status.st_mtime_ns, changed_ns(status)


def _settled(changed: int) -> bool:
    return time.time_ns() - changed > (_TICK_NS if changed % 10**9 else _COARSE_TICK_NS)
