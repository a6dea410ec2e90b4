"""What a template is made of: a regex with `<slots>`, and a function that builds its drafts."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cc_rules.instructions.clauses import any_of, thing
from cc_rules.instructions.lexicon import LANGUAGES

Example = dict[str, str]
Slots = dict[str, str]

AND = r"(?:,? (?:or|and|nor|and/or) |, | ?/ ?)"

# `<name>` stands for a phrase. `<slot:name>` also captures it.
_PHRASES = {
    "thing": r"`[^`]+`",
    "things": rf"<thing>(?:{AND}<thing>)*",
    "quoted": r'(?:<thing>|"[^"]+")',
    "the": r"(?:(?:the|any|a|an|our|your|all|every|each) )?",
    "place": r"<the>(?:<files> (?:in|inside|under|within|from|matching|named|at) <the>)?<thing>"
    r"(?: (?:files?|folders?|director(?:y|ies)|dirs?|tree|package|module|layer))?",
    "places": rf"<place>(?:{AND}(?:in |under )?<place>)*",
    "files": r"(?:(?:(?:auto-?)?generated |source |migration )?(?:files?|code|migrations?)"
    r"|anything|everything|nothing|contents?)",
    "language": any_of(" ".join(LANGUAGES)),
    "scope": r"(?:,? (?:in|inside|within|under|to|anywhere|outside|except|other than)\b.*)?",
    "run": r"(?:run|use|execute|call|invoke|do|issue|perform)",
    "repository": rf"(?:{thing('git')}|the repo(?:sitory)?|(?:version|source) control)",
    "committing": r"(?:make |create )?<the>commit(?:s| code| <the>changes| anything)?",
    "by_hand": r"(?:directly|manually|by hand|yourself)",
}


class Draft(NamedTuple):
    """A rule, but for its name, action and message."""

    event: str
    conditions: list[tuple[str, str, str]]
    hit: list[Example]
    miss: list[Example]
    keys: tuple[str, ...] = ()  # further lines of front matter


class Line(NamedTuple):
    """What a template may know of the line around its clause."""

    text: str
    others: list[str]  # the things that the rest of the line names, such as what to use instead
    setting: str  # the scope that a heading gives it, such as " in python"


class Refusal(Exception):
    """Why a line does not compile."""

    @classmethod
    def qualifier(cls, words: str) -> "Refusal":
        return cls(f'a qualifier that it cannot honour: "{words.strip(" ,")}"')


class Template(NamedTuple):
    pattern: str
    build: Callable[[Slots, Line], list[Draft]]  # nothing if the things are of another kind

    def drafts(self, clause: str, line: Line) -> list[Draft]:
        found = phrase(self.pattern).fullmatch(clause)
        return self.build(found.groupdict(""), line) if found else []


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(_expanded(pattern))


def _expanded(pattern: str) -> str:
    def fill(found: re.Match[str]) -> str:
        inner = _expanded(_PHRASES[found[2]])
        return f"(?P<{found[1]}>{inner})" if found[1] else f"(?:{inner})"

    return re.sub(r"(?<!\?P)<(?:(\w+):)?(\w+)>", fill, pattern)
