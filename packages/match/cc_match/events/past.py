"""What each record of the log adds to the session."""

from cc_match.session import Session, problem_key
from cc_rules.shapes import Json


def fold(session: Session, record: Json) -> None:
    event, hits = record["event"], record["hits"]
    session.hit.update((hit["rule"], hit["source"]) for hit in hits)
    session.reported.update(map(problem_key, record["problems"]))
    session.answers |= record.get("answers", {})
    for effect in record.get("effects", ()):
        session.history.apply(effect)
    call_id = record["payload"].get("tool_use_id", "")
    if "questions" in record:
        session.questions[call_id] = record["questions"]
    elif event == "result":
        session.questions.pop(call_id, None)
    if event == "result" or record["decision"] != "block":
        session.turn_hits.update((hit["rule"], hit["path"]) for hit in hits if "path" in hit)
        session.turn_tools.update({event} & {"bash", "file", "tool"})
    if event == "prompt":
        session.begin_turn()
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
