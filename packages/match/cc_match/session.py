"""All that is remembered between calls, folded from the session's log.

The fold is saved with the offset that it reached, so a late call reads only the new records.
"""

from __future__ import annotations

import marshal
import os
from zlib import crc32

from cc_log.places import cache_folder, log_path, make_private_folder
from cc_log.store import can_grow, read_from
from cc_match.history import History
from cc_rules import __version__
from cc_rules.atomic import replace_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_rules.shapes import Json

    RuleKey = tuple[str, str]  # name, source

_WORTH_SAVING = 32_000  # bytes of log; fewer are quicker to read again
_SEAM_BYTES = 200  # of the log before the offset, which show that it is still the same log


class Session:
    def __init__(self, usable: bool = True) -> None:
        self.usable = usable
        self.offset = 0
        self.seam = b""
        self.hit: set[RuleKey] = set()
        self.reported: set[str] = set()  # the rule problems that the user has been told of
        self.undelivered: list[Json] = []  # warnings at a stop, waiting for the next prompt
        self.answers: Json = {}  # from a model, by question and text
        self.questions: dict[str, list[Json]] = {}  # to ask once a call has run, by its id
        self.history = History()
        self.begin_turn()

    def begin_turn(self) -> None:
        self.stops = 0
        self.blocked_stops = 0
        self.blocked_by: set[RuleKey] = set()

    def fold(self, record: Json) -> None:
        event, hits = record["event"], record["hits"]
        self.hit.update((hit["rule"], hit["source"]) for hit in hits)
        self.reported.update(map(problem_key, record["problems"]))
        self.answers |= record.get("answers", {})
        for effect in record.get("effects", ()):
            self.history.apply(effect)
        call_id = record["payload"].get("tool_use_id", "")
        if "questions" in record:
            self.questions[call_id] = record["questions"]
        if event == "result":
            self.questions.pop(call_id, None)
        elif event in ("prompt", "notice"):
            self.begin_turn()
            if event == "prompt" and record["decision"] != "block":
                self.undelivered = []
        elif event == "stop":
            if not record["payload"].get("stop_hook_active"):
                self.begin_turn()
            self.stops += 1
            if record["decision"] == "block":
                self.blocked_stops += 1
                self.blocked_by.update((hit["rule"], hit["source"]) for hit in hits)
            else:
                self.undelivered += hits

    @classmethod
    def load(cls, payload: Json) -> Session:
        if not payload.get("session_id"):
            return cls()
        log = log_path(payload)
        session = cls(usable=can_grow(log))
        if session.usable and os.path.exists(log):
            try:
                session._catch_up(log)
            except OSError:
                return cls(usable=False)
        return session

    def _catch_up(self, log: str) -> None:
        saved = f"{cache_folder(log)}/session"
        state = read_saved(saved)
        if state and state["seam"] == _seam(log, state["offset"]):
            vars(self).update(state, history=History(*state["history"]))
        start = self.offset
        for record, self.offset in read_from(log, start):
            try:
                self.fold(record)
            except (KeyError, TypeError, AttributeError):
                continue  # not a record that cc-match wrote
        if self.offset - start > _WORTH_SAVING:
            self.seam = _seam(log, self.offset)
            save(saved, vars(self) | {"history": (self.history.lists(), self.history.doubts)})


def problem_key(found: Json) -> str:
    return f"{found['path']}: {found['cause']}"


def save(path: str, state: Json) -> None:
    content = marshal.dumps((__version__, state))
    try:
        make_private_folder(os.path.dirname(path))
        replace_file(path, crc32(content).to_bytes(4, "big") + content, 0o600)
    except OSError:
        pass  # it is only a cache


def read_saved(path: str) -> Json | None:
    try:
        with open(path, "rb") as file:
            checksum, content = file.read(4), file.read()
        if checksum == crc32(content).to_bytes(4, "big"):
            version, state = marshal.loads(content)
            return state if version == __version__ else None
    except (OSError, ValueError, EOFError):
        pass
    return None


def _seam(log: str, offset: int) -> bytes:
    with open(log, "rb") as file:
        return os.pread(file.fileno(), min(offset, _SEAM_BYTES), max(offset - _SEAM_BYTES, 0))
