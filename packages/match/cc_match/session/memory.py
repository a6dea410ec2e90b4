"""A session, folded from its log.

The fold is saved with the offset that it reached, so a late call reads only the new records.
"""

from __future__ import annotations

import os
from collections.abc import Callable

from cc_log.places import cache_folder
from cc_log.store import can_grow, read_from
from cc_match.session.history import Effect, History
from cc_match.system.cache_files import read_saved, save
from cc_rules.shapes import Json

RuleName = tuple[str, str]  # name, source
Fold = Callable[["Session", Json], None]  # adds one record to what is remembered

_WORTH_SAVING = 32_000  # bytes of log; fewer are quicker to read again
_SEAM_BYTES = 200  # of the log before the offset, which show that it is still the same log


class Session:
    def __init__(self, usable: bool = True) -> None:
        self.usable = usable
        self.offset = 0
        self.seam = b""
        self.hit: set[RuleName] = set()
        self.reported: set[str] = set()  # the rule problems that the user has been told of
        self.undelivered: list[Json] = []  # warnings at a stop, waiting for the next prompt
        self.answers: Json = {}  # from a model, by question and text
        self.questions: dict[str, list[Json]] = {}  # to ask once a call has run, by its id
        self.history = History()
        self.may_be_forked, self.is_fork = True, False  # both until it has inherited
        self.looks_back = False  # for the sake of rules further down
        self.allowances: list[Json] = []
        self.requested: dict[str, list[str]] = {}  # the waivers that each open `ask` would grant
        self.slipped: set[str] = set()  # waivers that a script wrote, and the user has not granted
        self.begin_turn()

    def inherit(self, effects: list[Effect]) -> None:
        self.history.prepend(effects)
        self.may_be_forked = self.is_fork = False

    def grant(self, waivers: list[str]) -> None:
        self.granted += waivers
        self.slipped.difference_update(waivers)

    def begin_turn(self) -> None:
        self.turn_tools: set[str] = set()  # the kinds of call that this turn let through
        self.turn_hits: set[tuple[str, str]] = set()  # by rule and path, where the change was made
        self.granted: list[str] = []  # the waivers that the user let this turn add
        self.baselines: set[str] = set()  # the checkouts that it has a snapshot of
        self.is_between_turns = True  # until a call is made, and again once a stop goes through
        self.begin_stops()

    def begin_stops(self) -> None:
        self.stops = 0
        self.blocked_stops = 0
        self.blocked_by: set[RuleName] = set()

    @classmethod
    def load(cls, log: str, fold: Fold) -> Session:
        session = cls(usable=can_grow(log))
        if session.usable and os.path.exists(log):
            try:
                session._catch_up(log, fold)
            except OSError:
                return cls(usable=False)
        return session

    def _catch_up(self, log: str, fold: Fold) -> None:
        saved = f"{cache_folder(log)}/session"
        state = read_saved(saved)
        if state and state["seam"] == _seam(log, state["offset"]):
            vars(self).update(state, history=self.history)
            vars(self.history).update(state["history"])
        start = self.offset
        for record, self.offset in read_from(log, start):
            try:
                fold(self, record)
            except (KeyError, TypeError, AttributeError):
                continue  # not a record that cc-match wrote
        if self.offset - start > _WORTH_SAVING:
            self.seam = _seam(log, self.offset)
            save(saved, vars(self) | {"history": vars(self.history)})


def problem_key(found: Json) -> str:
    return f"{found['path']}: {found['cause']}"


def _seam(log: str, offset: int) -> bytes:
    with open(log, "rb") as file:
        file.seek(max(offset - _SEAM_BYTES, 0))
        return file.read(min(offset, _SEAM_BYTES))
