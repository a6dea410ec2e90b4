"""The text of a shell command."""

from __future__ import annotations

from cc_match.forms import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.event import Event, Forms


def command(event: Event) -> Forms:
    text = event.call.input.get("command")
    return [Form(text)] if isinstance(text, str) else None
