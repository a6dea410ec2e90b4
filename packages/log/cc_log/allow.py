"""Write an allowance into a session's log."""

import os
from collections.abc import Callable
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from cc_log import store
from cc_log.allowances import call_key, describe
from cc_log.json_lines import Json
from cc_log.period import end_of
from cc_log.query import Selection
from cc_log.secrets import masked


def log_to_allow_in(session: str | None) -> str:
    """That session's, or the latest that was started in this project."""
    logs = Selection(session).logs()[::-1]
    here = Path.cwd()
    project = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    for log in logs:
        began = next(store.read_from(log), ({}, 0))[0].get("payload", {}).get("cwd")
        if session or (began and Path(os.path.realpath(began)).is_relative_to(project)):
            return log
    what = f'session "{session}" has no log' if session else "no session was started here"
    raise ValueError(f"{what}; `cc-log sessions` lists those stored, for --session")


def allow(log: str, words: list[str], rules_at: Callable[[str], set[str]]) -> str:
    """Returns what was allowed, for the user."""
    stopped, place = None, os.getcwd()
    names: set[str] = set()
    for record, _ in store.read_from(log):
        payload = record.get("payload", {})
        place = payload.get("cwd") or place
        names.update(hit["rule"] for hit in record.get("hits", ()))
        if record.get("event") != "result" and record.get("decision") in ("block", "ask"):
            stopped = record
        elif stopped and _settles(record, stopped):
            stopped = None
    allowance = _for_a_rule(words, names | rules_at(place)) if words else _for_a_call(stopped)
    session = os.path.basename(log).removesuffix(".jsonl")
    record = {"event": "allow", "decision": "pass", "hits": [], "problems": [], "allow": allowance}
    store.append(
        log, record | {"payload": {"hook_event_name": "Allow", "session_id": session, "cwd": place}}
    )
    return describe(allowance)


def _settles(record: Json, stopped: Json) -> bool:
    """Whether a later record shows that the stopped call has run after all."""
    payload, call = record.get("payload", {}), stopped["payload"].get("tool_use_id")
    if record.get("event") == "result":
        return bool(call) and payload.get("tool_use_id") == call
    return record.get("event") == stopped["event"] and call_key(payload) == call_key(
        stopped["payload"]
    )


def _for_a_call(stopped: Json | None) -> Json:
    if not stopped:
        raise ValueError("no call is stopped in this session; to let a rule rest, name it")
    payload, given = stopped["payload"], stopped["payload"].get("tool_input", {})
    what = given.get("command") or payload.get("prompt")
    what = what or f"{payload.get('tool_name', 'the end of the turn')} {given.get('file_path', '')}"
    rules = {hit["rule"] for hit in stopped["hits"] if hit["action"] == stopped["decision"]}
    return {
        "call": call_key(payload),
        "rules": sorted(rules),
        "what": masked(str(what)[:500]).strip(),
    }


def _for_a_rule(words: list[str], names: set[str]) -> Json:
    """A rule's name may have spaces, so the period is whatever follows the longest name."""
    count = next((n for n in range(len(words), 0, -1) if " ".join(words[:n]) in names), 0)
    if not count:
        close = get_close_matches(words[0], names, 1)
        fix = f'did you mean "{close[0]}"?' if close else "`cc-rules list` shows their names."
        raise ValueError(f'no rule is named "{words[0]}"; {fix} Nothing was allowed.')
    now, period = datetime.now().astimezone(), " ".join(words[count:])
    until = end_of(period, now) if period else None
    if until and until <= now:
        raise ValueError(f'"{period}" is over already. Nothing was allowed.')
    return {"rules": [" ".join(words[:count])], "until": until and store.stamp(until)}
