"""One SARIF 2.1.0 log, for code scanning."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from urllib.parse import quote

from cc_match.judgement.verdict import Hit, Verdict, key_of
from cc_match.reports.github import LEVELS
from cc_match.reports.tally import Tally
from cc_match.reports.text import details
from cc_rules import __version__
from cc_rules.problems import short_path
from cc_rules.shapes import Json

_LONGEST_DESCRIPTION = 1024  # that GitHub takes


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    """Results are printed as they come, so the tool and its rules follow them."""
    rules: dict[str, Json] = {}
    seen: Counter[str] = Counter()
    yield '{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json",'
    yield '"runs":[{"results":['
    for hit in (
        hit for verdict in verdicts for hit in (*verdict["hits"], *verdict.get("waived", ()))
    ):
        name = "/".join(filter(None, (hit["rule"], tally.qualifier(key_of(hit)))))
        # Without the line, so that an alert outlasts an edit above it.
        digest = sha256(ascii((name, hit.get("path"), hit["matched"])).encode()).hexdigest()[:16]
        seen[digest] += 1
        result: Json = {
            "ruleId": name,
            "level": LEVELS[hit["action"]],
            "message": {"text": "\n".join(details(hit)) or hit["rule"]},
            "locations": [{"physicalLocation": _location(hit, tally)}],
            "partialFingerprints": {"primaryLocationLineHash": f"{digest}:{seen[digest]}"},
        }
        if by := hit.get("by"):
            kind = "inSource" if by == "waiver" else "external"
            result["suppressions"] = [{"kind": kind, "justification": hit["reason"]}]
        yield ("," if rules else "") + json.dumps(result)
        rules.setdefault(name, _rule(name, hit))
    driver = {"name": "cc-enforcer", "version": __version__}
    tool = {"driver": driver | {"rules": [rules[name] for name in sorted(rules)]}}
    yield f'],"tool":{json.dumps(tool)}}}]}}'


def _rule(name: str, hit: Hit) -> Json:
    message = hit["message"] or hit["rule"]
    return {
        "id": name,
        "name": hit["rule"],
        "shortDescription": {"text": message.partition("\n")[0][:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": message[:_LONGEST_DESCRIPTION]},
        "help": {"text": message},
        "defaultConfiguration": {"level": LEVELS[hit["action"]]},
    }


def _location(hit: Hit, tally: Tally) -> Json:
    """GitHub refuses a result without one, so a hit on no file points at its rule."""
    rule = tally.rules.get(key_of(hit))
    path, line = hit.get("path") or short_path(rule["path"] if rule else "."), hit.get("line", 1)
    return {
        "artifactLocation": {"uri": quote(path, errors="surrogateescape")},
        "region": {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 2},
    }
