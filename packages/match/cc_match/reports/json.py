"""One verdict a line."""

from collections.abc import Iterable, Iterator

from cc_log.lean import dumps
from cc_match.shapes import Verdict


def report(verdicts: Iterable[Verdict]) -> Iterator[str]:
    return (dumps(verdict).decode() for verdict in verdicts)
