"""Payloads and log records on stdin, each with the rules that govern it."""

from collections.abc import Callable, Iterator
from functools import cache

from cc_match.events.call import Call
from cc_match.rulebook import Rulebook, is_rule_set
from cc_rules.discovery import place_of
from cc_rules.shapes import Json
from cc_rules.stream import Stream


def calls_in(
    stream: Stream, rulebook: Rulebook | None, translate: Callable[[Json], Json] | None = None
) -> Iterator[tuple[Call, Rulebook]]:
    """A rule set in the stream governs what follows it. With none, the rules in force do."""
    for_records = cache(Rulebook.discovered)
    for value, text in stream:
        if is_rule_set(value):
            rulebook, stream.known = Rulebook(value, piped=True), text.encode()
            continue
        live = not isinstance(value.get("payload"), dict)
        try:
            value = translate(value) if translate and live else value
            call = Call(value if live else value["payload"], live)
        except ValueError as error:
            stream.refuse(str(error))
            continue
        if rulebook or live:
            yield call, rulebook or Rulebook.discovered(place_of(value))
        else:
            yield call, for_records(call.cwd)
