"""What each record of the log adds to the session."""

import os

from cc_log import allowances
from cc_log.store import read_from
from cc_match.session import Session, problem_key
from cc_match.session.history import Effect
from cc_match.system.files import paths_in
from cc_rules.paths import absolute
from cc_rules.shapes import Json

_MOST_SEARCHED = 50  # logs, newest first


def fold(session: Session, record: Json) -> None:
    event, hits = record["event"], record["hits"]
    session.hit.update((hit["rule"], hit["source"]) for hit in hits)
    session.reported.update(map(problem_key, record["problems"]))
    session.answers |= record.get("answers", {})
    if "inherited" in record and session.may_be_forked:
        session.inherit(record["inherited"])
    if event == "start" and record["payload"].get("source") in ("startup", "clear"):
        session.may_be_forked = False
    session.looks_back |= "looks_back" in record
    session.is_fork |= event == "start" and record["payload"].get("source") == "fork"
    session.baselines.update(record.get("baselines", ()))
    for effect in record.get("effects", ()):
        session.history.apply(effect)
    call_id = record["payload"].get("tool_use_id", "")
    session.allowances = allowances.after(record, session.allowances)
    session.slipped.update(record.get("slipped", ()))
    requests = [hit["waiver"] for hit in (*hits, *record.get("waived", ())) if "waiver" in hit]
    if requests and record["decision"] != "block":
        session.requested[call_id] = requests
    elif event == "result":  # so the user said yes
        session.grant(session.requested.pop(call_id, []))
    if "questions" in record:
        session.questions[call_id] = record["questions"]
    elif event == "result":
        session.questions.pop(call_id, None)
    if event == "result" or record["decision"] != "block":
        session.turn_hits.update((hit["rule"], hit["path"]) for hit in hits if "path" in hit)
        if event in ("bash", "file", "tool"):
            session.turn_tools.add(event)
            session.is_between_turns = False
    if event == "prompt":
        if session.is_between_turns:
            session.begin_turn()
            session.baselines.update(record.get("baselines", ()))
        session.begin_stops()
        session.undelivered = session.undelivered if record["decision"] == "block" else []
    elif event == "stop":
        if not record["payload"].get("stop_hook_active"):
            session.begin_stops()
        session.stops += 1
        if record["decision"] == "block":
            session.blocked_stops += 1
            session.blocked_by.update((hit["rule"], hit["source"]) for hit in hits)
        else:
            session.undelivered += hits
            session.is_between_turns = True


def effects_elsewhere(calls: set[str], log: str) -> list[Effect]:
    """What those calls did that other logs of the project hold, as after `--fork-session`."""
    others = sorted(paths_in(os.path.dirname(log), "*.jsonl"), key=os.path.getmtime, reverse=True)
    found: list[Effect] = []
    for path in sorted(others[:_MOST_SEARCHED], key=absolute(log).__ne__):
        seen = set()
        effects: list[Effect] = []
        for record, _ in read_from(path) if calls else ():
            if (call := str(record.get("payload", {}).get("tool_use_id"))) in calls:
                seen.add(call)
                effects += record.get("effects", []) if path != absolute(log) else []
        calls, found = calls - seen, effects + found
    return found
