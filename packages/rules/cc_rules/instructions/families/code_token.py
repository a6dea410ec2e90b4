"""Never write a piece of code, perhaps within a path or a language."""

import re

from cc_rules.instructions.backticks import is_command, is_flag
from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.families.banned_command import ban_command
from cc_rules.instructions.families.import_boundary import ban_imports
from cc_rules.instructions.grammar import Draft, Line, Refusal, Slots, Template
from cc_rules.instructions.lexicon import ALSO_CODE, CODE_ENDINGS, KEYWORDS, PROGRAMS, TASKS
from cc_rules.instructions.scopes import read_scope
from cc_rules.instructions.tokens import (
    WORDED,
    Token,
    is_file,
    is_library,
    is_package,
    may_be_command,
    token_for,
)

_VERB = r"(?:use|call|add|write|introduce|leave|include|put|insert|invoke|set|assign)"
_NOUN = (
    r"(?P<noun>(?:function |method |type )?(?:calls?|statements?|comments?|directives?|types?"
    r"|casts?|casting|usage|keyword|assertions?|annotations?|macros?|function|method"
    r"|attributes?|props?|tags?|elements?|blocks?|clauses?|declarations?"
    r"|suppressions?|library|package|module|api))"
)


def _things(slots: Slots, line: Line) -> list[Draft]:
    things, said_to_call = things_in(slots["things"]), "call" in slots["verb"] + slots["noun"]
    in_scripts = re.search("shell|bash", slots["scope"])
    if any(is_flag(t) or (is_command(t) and not said_to_call and not in_scripts) for t in things):
        return []
    if slots.get("bare") and not all(thing.endswith((":", "}")) for thing in things):
        raise Refusal.qualifier("bare")
    if not in_scripts and "comment" not in slots["noun"]:
        for thing in filter(may_be_command, things):
            raise Refusal(f"`{thing}` is neither plainly code nor one whole command")
    if not said_to_call and all(map(is_package, things)) and "comment" not in slots["noun"]:
        for thing in things:
            _vouch_for_package(thing, slots["noun"], line)
        # A package may be imported or run. Either way this is a use of it.
        programs = [] if slots["scope"] or slots["noun"] else [t for t in things if "/" not in t]
        imports = ban_imports(things, read_scope(slots["scope"]), line)
        return imports + [ban_command(program, line) for program in programs]
    if any((is_package(t) and not said_to_call) or is_file(t) for t in things):
        return []
    return _ban([token_for(t, slots["noun"] or "call" * said_to_call) for t in things], slots, line)


def _vouch_for_package(name: str, noun: str, line: Line) -> None:
    if noun in ("library", "package", "module"):
        return
    rivals = [
        other for other in line.others if other in PROGRAMS and other not in ALSO_CODE.split()
    ]
    replaces_program = rivals and "/" not in name and name not in KEYWORDS | TASKS
    if noun not in ("", "usage", "api") or not (is_library(name) or replaces_program):
        raise Refusal(
            f"`{name}` may be a keyword, a function, a library or a program; "
            f'write "Never call `{name}()`", "Never import `{name}`" or "Never run `{name}`"'
        )


def _ban(tokens: list[Token], slots: Slots, line: Line) -> list[Draft]:
    if len({(token.endings, token.is_code) for token in tokens}) > 1:
        return [draft for token in tokens for draft in _ban([token], slots, line)]
    regex, endings = "|".join(token.regex for token in tokens), tokens[0].endings
    if clash := next((other for other in line.others if re.search(regex, other)), None):
        raise Refusal(f"the ban would also stop `{clash}`, which the line prescribes")
    scope = read_scope(slots["scope"] or line.setting)
    endings = endings or (CODE_ENDINGS if re.search(r"\bcode$", slots["scope"]) else "")
    keys = ["case_sensitive: true", *["ignore_mentions: true"] * tokens[0].is_code]
    keys += ["defer: true"] * (slots["verb"] == "leave")  # it may be there for a while
    path = scope.sample(endings)
    hit = [{"path": path, "text": token.sample} for token in tokens]
    conditions = [*scope.conditions(endings), ("file_content", "regex_match", regex)]
    return [Draft("file", conditions, hit, [{"path": path, "text": "x = 1"}], tuple(keys))]


def _worded(words: str, token: Token) -> Template:
    return Template(
        rf"never (?P<verb>{_VERB}) (?:the )?{words}<scope:scope>",
        lambda slots, line: _ban([token], slots, line),
    )


TEMPLATES = [
    Template(
        rf"never (?:(?P<verb>{_VERB}) )?(?:to )?<the>(?:new |(?P<bare>bare )(?=`))?<things:things>"
        rf"(?: {_NOUN})?<scope:scope>",
        _things,
    ),
    *(_worded(words, token) for words, token in WORDED.items()),
]
