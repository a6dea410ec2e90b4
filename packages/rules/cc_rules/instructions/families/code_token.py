"""Never write a piece of code, perhaps within a path or a language."""

import re
from typing import NamedTuple

from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.families.import_boundary import ban_imports
from cc_rules.instructions.grammar import Draft, Line, Refusal, Slots, Template
from cc_rules.instructions.lexicon import CODE_ENDINGS, LANGUAGES
from cc_rules.instructions.scopes import read_scope
from cc_rules.instructions.things import is_command, is_flag, is_path


class _Token(NamedTuple):
    regex: str
    sample: str
    endings: str = CODE_ENDINGS
    is_code: bool = True  # so that a comment or a string only mentions it


_TS, _PYTHON = LANGUAGES["ts"], LANGUAGES["python"]
_JS = f"{LANGUAGES['js']} {_TS} vue svelte"
_START = r"(?<![\w$.])"

# Things that mean more than their letters.
_KNOWN = {
    "any": _Token(rf"{_START}any\b(?!\s*[:(.])", "let x: any", _TS),
    "var": _Token(rf"{_START}var\s+[\w$\[{{]", "var x", _JS),
    "let": _Token(rf"{_START}let\s+[\w$\[{{]", "let x", _JS),
    "enum": _Token(rf"{_START}enum\s+\w", "enum X {}", _TS),
    "debugger": _Token(rf"{_START}debugger\b(?!\s*[:.=])", "debugger;", _JS),
    "unsafe": _Token(r"\bunsafe\s+(\{|fn|impl|trait|extern)", "unsafe {}", "rs"),
    "global": _Token(r"(?m:^)[ \t]*global\s+\w", "global x", _PYTHON),
    "goto": _Token(r"\bgoto\s+\w", "goto x"),
    "assert": _Token(rf"{_START}assert\b", "assert x"),
    "import *": _Token(r"\bimport\s+\*", "from x import *"),
    "!important": _Token(
        r"[\w%)]\s*!important\b(?!\s*[)&|?])", "a { top: 0 !important }", "css scss less"
    ),
    "==": _Token(r"(?<![=!<>])==(?!=)", "a == b", _JS),
    "new Date()": _Token(r"\bnew Date\(\)", "new Date()", _JS),
    "datetime.now()": _Token(r"\bdatetime\.now\(\)", "datetime.now()", _PYTHON),
}
# Things that a line names in words.
_WORDED = {
    r"em[- ]?dash(?:es)?": _Token("—", "a — b", "", False),
    r"en[- ]?dash(?:es)?": _Token("–", "a – b", "", False),
    r"emojis?": _Token(r"[\U0001F300-\U0001FAFF\u2705\u2728\u274C]", "\U0001f680", "", False),
    r"default exports?": _Token(r"\bexport\s+default\b", "export default x", _JS),
    r"(?:wildcard|star) imports?": _KNOWN["import *"]._replace(endings=_PYTHON),
    r"bare excepts?(?: clauses| blocks)?": _Token(r"\bexcept\s*:", "except:", _PYTHON),
    r"any types?": _KNOWN["any"],
    r"var": _KNOWN["var"],
    r"print statements": _Token(rf"{_START}print\(", "print(x)", _PYTHON),
    r"debugger statements": _KNOWN["debugger"],
}
# Functions that are global, so that `regex.exec(` and `ast.literal_eval(` are other things.
_GLOBALS = "print eval exec open alert confirm prompt fetch input require exit breakpoint panic"
_METHODS = "unwrap expect sleep println"
_IN_PROSE = re.compile(r"""^(#(?![\[!])|//|/\*|<!--|@ts-)|^[A-Z]+\b|\w-\w|://|^noqa|^nolint""")
_TOO_COMMON = "class else for function if interface new null return switch this try type undefined"
_VERB = r"(?:use|call|add|write|introduce|leave|include|put|insert|invoke|set|assign)"
_NOUN = (
    r"(?P<noun>(?:function |method |type )?(?:calls?|statements?|comments?|directives?|types?"
    r"|casts?|casting|usage|keyword|assertions?|annotations?|macros?|function|method"
    r"|attributes?|props?|tags?|elements?|blocks?|clauses?|"
    r"declarations?|suppressions?|library|package|module|api))"
)


def _things(slots: Slots, line: Line) -> list[Draft]:
    things, said_to_call = things_in(slots["things"]), "call" in slots["verb"] + slots["noun"]
    in_scripts = re.search("shell|bash", slots["scope"])
    if any(is_flag(t) or (is_command(t) and not said_to_call and not in_scripts) for t in things):
        return []
    if not said_to_call and all(map(_is_package, things)) and "comment" not in slots["noun"]:
        return ban_imports(things, read_scope(slots["scope"]), line)
    if any(_is_package(t) > said_to_call or _is_file(t) for t in things):
        return []
    return _ban([_token(t, "comment" in slots["noun"]) for t in things], slots, line)


def _ban(tokens: list[_Token], slots: Slots, line: Line) -> list[Draft]:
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


def _token(text: str, in_comment: bool) -> _Token:
    text = re.sub(r"\((\.\.\.|…)\)$", "()", re.sub(r"^from \S+ (?=import \*$)", "", text))
    if text in _KNOWN:
        return _KNOWN[text]
    if text in _TOO_COMMON.split() or not re.search(r"\w\w|^<\w|[^\x00-\x7f]", text):
        raise Refusal(f"`{text}` has too many meanings in code")
    is_call = text.endswith(("()", "(")) or (text.isalpha() and text.islower() and not in_comment)
    name = text.removesuffix(")").removesuffix("(") if is_call else text
    name = name.removesuffix(">") if re.fullmatch(r"<\w+>", name) else name.removesuffix(".*")
    regex = re.sub(r"(\\ )+", r"\\s+", re.escape(name))
    regex = re.sub(r"(?<=[^\w])\\s\+|\\s\+(?=\\?[^\w\\])", r"\\s*", regex)
    if name in _GLOBALS.split():
        regex = rf"{_START}(?<!def )(?<!function ){regex}"
    elif re.match(r"\w", name):
        regex = rf"(?<![\w$]){regex}"
    regex += r"\s*\(" if is_call else r"(?![\w$])" if re.search(r"\w$", name) else ""
    sample = f"{name}(x)" if is_call else text
    is_code = not in_comment and not _IN_PROSE.search(text) and text.isascii()
    return _Token(regex, sample, CODE_ENDINGS, is_code)


def _is_package(text: str) -> bool:
    is_word = text in _KNOWN or text in f"{_GLOBALS} {_METHODS} {_TOO_COMMON}".split()
    is_marker = re.search(r"ignore|disable|nocheck|noqa|nolint|expect-error", text)
    named = re.fullmatch(r"(@[a-z-]+/)?[a-z][a-z\d-]+(/[a-z-]+)?", text)
    return bool(named) and not is_word and not is_marker


def _is_file(text: str) -> bool:
    return is_path(text) and not re.fullmatch(r"\.(?!env)\w+|[A-Z]+|\w+\.\*", text)


def _worded(words: str, token: _Token) -> Template:
    return Template(
        rf"never (?P<verb>{_VERB}) (?:the )?{words}<scope:scope>",
        lambda slots, line: _ban([token], slots, line),
    )


TEMPLATES = [
    Template(
        rf"never (?:(?P<verb>{_VERB}) )?(?:to )?<the>(?:new |bare (?=`))?<things:things>"
        rf"(?: {_NOUN})?<scope:scope>",
        _things,
    ),
    *(_worded(words, token) for words, token in _WORDED.items()),
]
