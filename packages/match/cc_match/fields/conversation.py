"""Fields of what the user and Claude said."""

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.session.transcript import conversation, latest_turn


def user_prompt(event: Event) -> Forms:
    return [Form(event.call.prompt)]


def last_message(event: Event) -> Forms:
    return [Form(event.call.last_message)]


def transcript(event: Event) -> Forms:
    call = event.call
    return [Form("\n".join([*texts, call.last_message])) for texts in conversation(call.transcript)]


def turn(event: Event) -> Forms:
    texts, final = latest_turn(event.call.transcript), event.call.last_message
    # The final message may or may not be on disk yet.
    return [Form("\n".join(texts if texts[-1:] == [final] else [*texts, final])), Form(final)]
