"""The user's word that a stopped call may run once, or that a rule rests for a while.

An allowance is a record in the session's log. It holds either the `call` that it names, or `until`.
"""

import json
from datetime import datetime, timezone
from hashlib import sha256

from cc_log.json_lines import Json
from cc_log.store import stamp

_CHANGES_ON_A_RETRY = ("description", "timeout")


def call_key(payload: Json) -> str:
    """The same for the same call, made again."""
    given = payload.get("tool_input")
    if payload.get("tool_name") == "Bash" and isinstance(given, dict):
        given = {key: value for key, value in given.items() if key not in _CHANGES_ON_A_RETRY}
    parts = (payload.get("tool_name"), given, payload.get("prompt"), payload.get("cwd"))
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def after(record: Json, allowances: list[Json]) -> list[Json]:
    """Those that are left once a record has been written."""
    if record["event"] == "allow":
        new = record["allow"] | {"time": record["time"]}
        same = ("call", "rules")
        return [*(a for a in allowances if any(a.get(key) != new.get(key) for key in same)), new]
    if record["event"] == "start" and record["payload"].get("source") != "compact":
        return []  # the session that they were given in has ended
    if record["decision"] != "block" and any(w["by"] == "allow" for w in record.get("waived", ())):
        return [each for each in allowances if each.get("call") != call_key(record["payload"])]
    return allowances


def in_force(allowances: list[Json]) -> list[Json]:
    """One that seems to be from the future, since the clock was set back, is not."""
    now = stamp(datetime.now(timezone.utc))
    return [
        each for each in allowances if not each.get("until") or each["time"] <= now < each["until"]
    ]


def describe(allowance: Json) -> str:
    rules = ", ".join(allowance["rules"])
    if "call" in allowance:
        return f"Allowed once, despite {rules}: {allowance['what']}"
    if not allowance["until"]:
        return f"Allowed: {rules}, until the session ends"
    until = datetime.fromisoformat(allowance["until"].replace("Z", "+00:00")).astimezone()
    return f"Allowed: {rules}, until {until:%Y-%m-%d %H:%M} or the end of the session"
