"""Find stored records, and count them."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from typing import NamedTuple

from cc_log.json_lines import Json, load_object
from cc_log.places import stored_logs
from cc_log.store import stamp

_BEARS_ON_EXCEPTIONS = re.compile(rb'"(?:event":"(?:allow|start)"|waived":)')


class Selection(NamedTuple):
    session: str | None = None
    project: str | None = None
    since: datetime | None = None

    def logs(self) -> list[str]:
        """Least recently written first."""
        oldest = self.since.timestamp() if self.since else float("-inf")
        dated = ((os.path.getmtime(log), log) for log in stored_logs(self.session, self.project))
        return [log for written, log in sorted(dated) if written >= oldest]


def records(
    selection: Selection, hits_only: bool = False, and_exceptions: bool = False
) -> Iterator[tuple[Json, bytes]]:
    """Yield each selected record with its stored line."""
    since = stamp(selection.since) if selection.since else ""
    for log in selection.logs():
        with open(log, "rb") as file:
            for number, line in enumerate(file, 1):
                is_kept = not hits_only or (and_exceptions and _BEARS_ON_EXCEPTIONS.search(line))
                if not is_kept and b'"hits":[]' in line[:100]:
                    continue  # most of a log, so not worth parsing
                record = load_object(line)
                if record is None:
                    print(f"cc-log: {log}:{number}: skipped a damaged line", file=sys.stderr)
                elif record.get("time", "") >= since and (record.get("hits") or is_kept):
                    yield record, line.rstrip() + b"\n"


def hit_counts(found: Iterable[Json]) -> list[Json]:
    """For each rule, the number of events that hit it; most first."""
    counts: Counter[tuple[str, str]] = Counter()
    for record in found:
        counts.update({(hit["rule"], hit["source"]) for hit in record["hits"]})
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [{"rule": rule, "source": source, "hits": hits} for (rule, source), hits in ranked]


def describe_session(log: str) -> Json:
    status = os.stat(log)
    with open(log, "rb") as file:
        count = sum(1 for _ in file)
    return {
        "session": os.path.basename(log).removesuffix(".jsonl"),
        "project": os.path.basename(os.path.dirname(log)),
        "records": count,
        "bytes": status.st_size,
        "last_written": stamp(datetime.fromtimestamp(status.st_mtime, timezone.utc)),
        "path": log,
    }
