"""Totals and the latest hits: what the audit pane shows."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator

from dateutil.parser import isoparse

from cc_log import allowances
from cc_log.boundary import printable
from cc_log.json_lines import Json
from cc_log.secrets import masked


def audit(records: Iterable[Json], limit: int) -> Json:
    """One row for each rule that an event hit, newest first, with its text made safe to show."""
    totals = Counter(block=0, ask=0, warn=0)
    latest: deque[Json] = deque(maxlen=limit)
    allowed: list[Json] = []
    for record in records:
        allowed = allowances.after(record, allowed)
        for hit in {(hit["rule"], hit["source"]): hit for hit in record["hits"]}.values():
            totals[hit["action"]] += 1
            place = hit.get("path", "") + (f":{hit['line']}" if "line" in hit else "")
            matched = "" if hit["matched"] == hit.get("path") else masked(hit["matched"])
            row = {"time": record["time"], "action": hit["action"], "rule": hit["rule"]}
            row["matched"] = ": ".join(filter(None, (place, matched)))
            latest.appendleft({key: printable(text) for key, text in row.items()})
    report: Json = {"totals": dict(totals), "latest": list(latest)}
    lines = [printable(allowances.describe(each)) for each in allowances.in_force(allowed)]
    return report | {"allowed": lines} if lines else report


def as_text(report: Json) -> Iterator[str]:
    totals, latest = report["totals"], report["latest"]
    yield f"{totals['block']} blocked, {totals['ask']} asked, {totals['warn']} warned"
    yield from report.get("allowed", ())
    width = max((len(row["rule"]) for row in latest), default=0)
    for row in latest:
        clock = f"{isoparse(row['time']).astimezone():%H:%M:%S}"
        yield f"{clock}  {row['action']:5}  {row['rule']:{width}}  {row['matched'][:80]}".rstrip()
