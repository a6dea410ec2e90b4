"""A warning is not worth a wait, so on a tool call its question to a model is asked after the call.

The plugin has a background hook for that. CC_ENFORCER_QUESTIONS tells its pipeline to `ask` and do
nothing else, and all others to `leave` such questions. An empty file, named after the call, saves
that hook from starting a pipeline for nothing.
"""

import os
import time
from contextlib import suppress

from cc_log.places import home, make_private_folder, session_name
from cc_match.judgement import Judgement
from cc_match.rulebook import Rulebook
from cc_match.system.files import discard, paths_in

_ROLE = "CC_ENFORCER_QUESTIONS"
_STALE_SECONDS = 86_400  # a call that the user declined never has its result


def is_only_asking() -> bool:
    return os.environ.get(_ROLE) == "ask"


def ask_what_is_due(judgement: Judgement, rulebook: Rulebook) -> None:
    call = judgement.call
    if call.kind == "result" and (is_only_asking() or any(r.asks_model for r in rulebook.rules)):
        judgement.ask_model()
        judgement.questions += call.session.questions.get(call.id, [])
        if os.environ.get(_ROLE) != "leave":
            judgement.ask_model()
        return
    judgement.ask_model(("ask", "block") if call.tool else ("warn", "ask", "block"))
    if any(hit["action"] == "block" for hit in judgement.hits):
        judgement.questions = []
    if judgement.questions and os.environ.get(_ROLE) == "leave":
        with suppress(OSError):  # then neither can the log be written, which the user is told
            _leave_sign(call.id)


def _leave_sign(call_id: str) -> None:
    folder = f"{home()}/cache/questions"
    make_private_folder(folder)
    os.close(
        os.open(f"{folder}/{session_name(call_id)}", os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o600)
    )
    for sign in paths_in(folder):
        if time.time() - os.path.getmtime(sign) > _STALE_SECONDS:
            discard(sign)
