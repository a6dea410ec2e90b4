"""Pair each payload or log record on stdin with the rules that govern it."""

from __future__ import annotations

from cc_match.rulebook import Rulebook, is_rule_set
from cc_rules.discovery import cwd_of, place_of
from cc_rules.lean import read_objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from cc_rules.shapes import Json


def governed(
    lines: Iterable[bytes], rulebook: Rulebook | None
) -> Iterator[tuple[Json, bool, Rulebook]]:
    """Yield each payload, whether it is live rather than from a log, and its rules."""
    last_rule_set = ""
    discovered: dict[str, Rulebook] = {}
    for value, text in read_objects(lines):
        if is_rule_set(value):
            if text != last_rule_set:
                rulebook, last_rule_set = Rulebook(value), text
            continue
        live = not isinstance(value.get("payload"), dict)
        payload = value if live else value["payload"]
        if rulebook:
            yield payload, live, rulebook
            continue
        place = place_of(payload) if live else cwd_of(payload)
        if live or place not in discovered:
            discovered[place] = Rulebook.discovered(place)
        yield payload, live, discovered[place]
