"""The reply that Claude Code reads. It never says `allow`: rules only restrict."""

from collections.abc import Iterable, Mapping
from typing import Any

from cc_match.judgement.verdict import Verdict
from cc_match.session.transcript import MARK
from cc_rules.problems import describe, printable
from cc_rules.shapes import Json
from cc_rules.vocabulary import PROTECT_RULES

AnyHit = Mapping[str, Any]  # fresh, or read back from the log

_MOST_UNITS = 9_000  # the client turns text past 10,000 UTF-16 units into a file and a preview
WAY_OUT = "If that is wrong, /cc-enforcer-allow lets it through once."  # for the user alone
_MOST_PLACES = 10
_VERBS = {"block": "Blocked by", "ask": "Approval needed for", "warn": "Warning from"}


def reply_to(verdict: Verdict, here: str, undelivered: Iterable[AnyHit] = ()) -> Json:
    hits, event, decision = verdict["hits"], verdict["event"], verdict["decision"]
    name = verdict["payload"].get("hook_event_name", "PreToolUse")
    for_user = [f"{MARK} {describe(found, here)}" for found in verdict["problems"]]
    specific: Json = {}
    reply: Json = {}
    if event == "stop" and decision != "block":
        for_user = _paragraphs(hits) + for_user
    elif event == "prompt" and decision == "block":
        reply = {
            "decision": "block",
            "reason": _fit([*_paragraphs(hits), WAY_OUT, _off_switch(hits[0])]),
        }
    else:
        for_user = (
            _headlines(hits) + [WAY_OUT] * (decision == "block" and event != "result") + for_user
        )
        text = _fit(_paragraphs([*hits, *undelivered]))
        if decision == "block" and event in ("stop", "result"):
            reply = {"decision": "block", "reason": text}
        elif decision in ("block", "ask"):
            permission = "deny" if decision == "block" else "ask"
            specific = {"permissionDecision": permission, "permissionDecisionReason": text}
        if text and decision != "block":
            specific["additionalContext"] = text  # the reason for an ask reaches only the user
    if specific:
        reply["hookSpecificOutput"] = {"hookEventName": name, **specific}
    if for_user:
        reply["systemMessage"] = _fit(for_user, "\n")
    return reply


def _by_rule(hits: Iterable[AnyHit]) -> list[list[AnyHit]]:
    groups: dict[tuple[str, str, str], list[AnyHit]] = {}
    for hit in hits:
        groups.setdefault((hit["rule"], hit["action"], hit["message"]), []).append(hit)
    return list(groups.values())


def _headline(hit: AnyHit) -> str:
    return f'{MARK} {_VERBS[hit["action"]]} rule "{printable(hit["rule"])}"'


def _headlines(hits: Iterable[AnyHit]) -> list[str]:
    return [_headline(group[0]) for group in _by_rule(hits)]


def _paragraphs(hits: Iterable[AnyHit]) -> list[str]:
    return [_paragraph(group) for group in _by_rule(hits)]


def _paragraph(group: list[AnyHit]) -> str:
    first = group[0]
    message = first["message"]
    if "failure" in first:
        message = f"the rule could not be checked: {first['failure']}. It says: {message}"
    places = list(dict.fromkeys(_place(hit) for hit in group if "path" in hit))
    if not places and first["rule"] == PROTECT_RULES:  # the user must see what they are granting
        places = [printable(hit["matched"]) for hit in group]
    if len(places) > _MOST_PLACES:
        places[_MOST_PLACES:] = [f"and {len(places) - _MOST_PLACES} more"]
    notes = dict.fromkeys(hit[key] for hit in group for key in ("reason", "note") if hit.get(key))
    lines = "\n".join([f"{_headline(first)}: {message}".rstrip(": "), *places, *notes]).split("\n")
    return "\n".join(line if line.isprintable() else _escape_controls(line) for line in lines)


def _place(hit: AnyHit) -> str:
    place = hit["path"] + (f":{hit['line']}" if "line" in hit else "")
    return printable(place if hit["matched"] in ("", hit["path"]) else f"{place}: {hit['matched']}")


def _escape_controls(line: str) -> str:
    """Unlike `printable`, leave tabs and the joiners inside emoji alone."""
    return "".join(c if c == "\t" or c >= "\xa0" else printable(c) for c in line)


def _off_switch(hit: AnyHit) -> str:
    source = f" {hit['source']}" if hit["source"] in ("project", "personal") else ""
    return f"To switch it off: /cc-enforcer-toggle {printable(hit['rule'])} off{source}"


def _fit(parts: list[str], joint: str = "\n\n") -> str:
    """Join the parts, cutting the longest first, so that every rule is still named."""
    longest = _MOST_UNITS
    while True:
        text = joint.join(p if len(p) <= longest else f"{p[:longest]}…" for p in parts)
        if _units(text) <= _MOST_UNITS:
            return text
        if longest < 80:
            return text[: _MOST_UNITS // 2] + "…"
        longest = longest * 9 // 10


def _units(text: str) -> int:
    return len(text) + sum(char > "\uffff" for char in text)
