"""One SARIF 2.1.0 log, for code scanning."""

import json
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from cc_match.judgement.verdict import Hit, Verdict
from cc_match.reports.tally import Tally, key_of
from cc_match.reports.text import details
from cc_rules import __version__
from cc_rules.shapes import Json

_LEVELS = {"block": "error", "ask": "error", "warn": "warning"}


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    """Results are printed as they come, so the tool and its rules follow them."""
    messages: dict[str, str] = {}
    yield '{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json",'
    yield '"runs":[{"results":['
    for hit in (hit for verdict in verdicts for hit in verdict["hits"]):
        name = "/".join(filter(None, (hit["rule"], tally.qualifier(key_of(hit)))))
        yield ("," if messages else "") + json.dumps(_result(name, hit))
        messages.setdefault(name, hit["message"] or hit["rule"])
    rules = [{"id": name, "fullDescription": {"text": messages[name]}} for name in sorted(messages)]
    driver = {"name": "cc-enforcer", "version": __version__, "rules": rules}
    yield f'],"tool":{json.dumps({"driver": driver})}}}]}}'


def _result(name: str, hit: Hit) -> Json:
    result: Json = {
        "ruleId": name,
        "level": _LEVELS[hit["action"]],
        "message": {"text": "\n".join(details(hit)) or hit["rule"]},
    }
    if "path" in hit:
        place = {
            "artifactLocation": {"uri": quote(hit["path"], errors="surrogateescape")},
            "region": {"startLine": hit.get("line", 1)},
        }
        result["locations"] = [{"physicalLocation": place}]
    return result
