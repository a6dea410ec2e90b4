"""One verdict a line."""

from collections.abc import Iterable, Iterator

from cc_log.lean import dumps
from cc_match.shapes import Verdict
from cc_match.tally import Tally


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    return (dumps(verdict).decode() for verdict in verdicts)
