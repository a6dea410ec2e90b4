"""The hook's first stage: put the governing rule set before each payload."""

import json
import sys

from cc_rules.cache import rule_set_json
from cc_rules.discovery import discover, place_of
from cc_rules.stream import Stream


def attach() -> int:
    """The rule set names its place, from which cc-match finds what governs other places."""
    stream, out = Stream("cc-rules", sys.stdin.buffer), sys.stdout.buffer
    for value, text in stream:
        place = place_of(value["payload"] if isinstance(value.get("payload"), dict) else value)
        rule_set = rule_set_json(discover(place)).removesuffix(b"}")
        out.write(b'%s,"place":%s}\n%s\n' % (rule_set, json.dumps(place).encode(), text.encode()))
        out.flush()
    return 2 if stream.refused else 0
