"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections.abc import Iterable, Iterator

from cc_match.judgement.verdict import Hit, Verdict
from cc_match.reports.tally import Tally
from cc_match.reports.text import details, why_waived
from cc_rules.problems import printable

LEVELS = {"block": "error", "ask": "error", "warn": "warning"}


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    for verdict in verdicts:
        for hit in verdict["hits"]:
            commit = [f"Commit {hit['commit']}: {hit['subject']}"] if "commit" in hit else []
            yield _annotation(
                LEVELS[hit["action"]], hit, "\n".join([*commit, *details(hit)]) or hit["rule"]
            )
        for each in verdict.get("waived", ()):
            yield _annotation("notice", each, f"Waived: {why_waived(each)}")


def _annotation(level: str, hit: Hit, message: str) -> str:
    place = {"file": hit.get("path"), "line": hit.get("line"), "title": hit["rule"]}
    properties = ",".join(f"{k}={_property(str(v))}" for k, v in place.items() if v)
    return f"::{level} {properties}::{_data(message)}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
