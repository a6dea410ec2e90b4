"""Cut a line into clauses, with each thing that it names set apart in backticks.

The characters of a thing are moved to a private-use plane. A regex for the sentence around it then
cannot be misled by a dot, a comma or a "not" inside, and lower-casing leaves it alone.
"""

import re
from typing import NamedTuple

from cc_rules.instructions.lexicon import BARE_PROGRAMS, FOLDERS, LOCK_FILES, SUBCOMMANDS, TOOLS

_PLANE = 0x100000


def any_of(words: str) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words.split(), key=len, reverse=True))) + ")"


_PROGRAM = any_of(BARE_PROGRAMS)
_BARE_COMMAND = re.compile(
    rf"(?<![\w.-])(?:{_PROGRAM}|(?<=run )(?:make|just|go)(?= {any_of(SUBCOMMANDS)}))"
    rf"(?: (?:run [\w:-]+|{any_of(SUBCOMMANDS)}|--?[a-z][\w=-]*|777|(?<=add )\.)(?![\w-]))*"
    rf"(?![\w-]|\.\w|/(?!{_PROGRAM}))",
    re.IGNORECASE,
)
_BARE_THING = re.compile(
    r"(?<![^\s(])(?!e\.g|i\.e|[A-Z]\w+\.js\b)(?:"
    r"--[a-z][\w=-]+"  # a flag
    r"|[\w.]+\(\)"  # a call
    rf"|[\w.*~/-]+/[*.\w]*\.\w+|[\w.*~/-]+/\**(?![\w*])|{any_of(FOLDERS)}/[\w/*-]+"  # a path
    r"|[\w*-]*(?:\.[A-Za-z][\w-]*)+"  # a file name, or a dotted name
    r"|@[\w-]+|[a-z]+[A-Z]\w+|\w+_\w+|TODO|FIXME"
    r")(?![\w/])"
)
_BARE_TOOL = re.compile(rf"\b{any_of(TOOLS)}(?= tool)|\b(?:Web|Todo|Notebook|Multi)[A-Z]\w+")
_EMOJI = re.compile(r"[•\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]|^\[[ xX]\]")
_BREAK = re.compile(r"(\s+-{1,2}\s+|\s*(?:[—–;()]|[.!:]+(?:\s|$)|->)\s*)")
# Brackets and dashes that only set off a part of the same clause.
_SET_OFF = re.compile(
    r"\s*(?:\(|[—–]|\s-\s)\s*((?:except|outside|unless|not|instead of)\b[^()—–;.]*)\)?"
)


class Clause(NamedTuple):
    text: str
    then: str  # the punctuation after it


def marked(text: str) -> str:
    """`text` in lower case, with its things in backticks and hidden."""
    text = re.sub(r"\block ?files\b(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)", LOCK_FILES, text)
    text = re.sub(r"`([^`]+)`", lambda found: thing(found[1]), text)
    text = re.sub(r'["“]([^"”`]+)["”]', lambda found: f'"{_hidden(found[1])}"', text)
    text = _BARE_COMMAND.sub(lambda found: thing(_lower_words(found[0])), text)
    text = _BARE_TOOL.sub(lambda found: thing(found[0]), text)
    text = _BARE_THING.sub(lambda found: thing(found[0]), text)
    text = _EMOJI.sub(" ", text.replace("→", "->").replace("’", "'"))
    return " ".join(text.lower().split())


def clauses_of(sentence: str) -> list[Clause]:
    sentence = re.sub(r"\b(e\.g|i\.e|etc)\.", r"\1", _SET_OFF.sub(r" \1", sentence))
    parts = [*_BREAK.split(sentence), ""]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [Clause(text.strip(" ,"), then.strip()) for text, then in pairs if text.strip(" ,")]


def thing(text: str) -> str:
    return f"`{_hidden(text.strip())}`"


def things_in(text: str) -> list[str]:
    return [shown(found[1:-1]) for found in re.findall(r'`[^`]+`|"[^"]+"', text)]


def shown(text: str) -> str:
    return "".join(chr(ord(char) - _PLANE) if ord(char) >= _PLANE else char for char in text)


def _hidden(text: str) -> str:
    return "".join(chr(ord(char) + _PLANE) if ord(char) < 0xFFFE else char for char in text)


def _lower_words(command: str) -> str:
    return " ".join(word if word[0] == "-" else word.lower() for word in command.split())
