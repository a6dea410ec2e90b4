"""One verdict a line."""

from collections.abc import Iterable, Iterator

from cc_log.json_lines import dumps
from cc_match.judgement.verdict import Verdict
from cc_match.reports.tally import Tally


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    return (dumps(verdict).decode() for verdict in verdicts)
