"""The hook's first stage: put the governing rule set before each payload."""

import sys

from cc_rules.cache import rule_set_json
from cc_rules.discovery import discover, place_of
from cc_rules.lean import read_objects


def attach() -> None:
    out = sys.stdout.buffer
    for value, text in read_objects(sys.stdin.buffer):
        payload = value["payload"] if isinstance(value.get("payload"), dict) else value
        out.write(rule_set_json(discover(place_of(payload))) + b"\n")
        out.write(text.encode())
        out.write(b"\n")
        out.flush()
