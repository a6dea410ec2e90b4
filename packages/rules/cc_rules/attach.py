"""The hook's first stage: put the governing rule set before each payload."""

import sys

from cc_rules.cache import rule_set_json
from cc_rules.discovery import discover, place_of
from cc_rules.stream import Stream


def attach() -> int:
    stream, out = Stream("cc-rules", sys.stdin.buffer), sys.stdout.buffer
    for value, text in stream:
        payload = value["payload"] if isinstance(value.get("payload"), dict) else value
        out.write(b"%s\n%s\n" % (rule_set_json(discover(place_of(payload))), text.encode()))
        out.flush()
    return 2 if stream.refused else 0
