"""Spell a piece of code that a line names as a regex that finds it, and nothing like it."""

import re
from typing import NamedTuple

from cc_rules.instructions.backticks import is_path
from cc_rules.instructions.grammar import Refusal
from cc_rules.instructions.lexicon import CODE_ENDINGS, EMOJI, LANGUAGES


class Token(NamedTuple):
    regex: str
    sample: str
    endings: str = CODE_ENDINGS
    is_code: bool = True  # so that a comment or a string only mentions it


_TS, _PYTHON = LANGUAGES["ts"], LANGUAGES["python"]
_JS = f"{LANGUAGES['js']} {_TS} vue svelte"
_START = r"(?<![\w$.])"

# Things that mean more than their letters.
_KNOWN = {
    "any": Token(rf"{_START}any\b(?!\s*[:(.])", "let x: any", _TS),
    "var": Token(rf"{_START}var\s+[\w$\[{{]", "var x", _JS),
    "let": Token(rf"{_START}let\s+[\w$\[{{]", "let x", _JS),
    "enum": Token(rf"{_START}enum\s+\w", "enum X {}", _TS),
    "debugger": Token(rf"{_START}debugger\b(?!\s*[:.=])", "debugger;", _JS),
    "unsafe": Token(r"\bunsafe\s+(\{|fn|impl|trait|extern)", "unsafe {}", "rs"),
    "global": Token(r"(?m:^)[ \t]*global\s+\w", "global x", _PYTHON),
    "goto": Token(r"\bgoto\s+\w", "goto x"),
    "assert": Token(rf"{_START}assert\b", "assert x"),
    "import *": Token(r"\bimport\s+\*", "from x import *"),
    "!important": Token(
        r"[\w%)]\s*!important\b(?!\s*[)&|?])", "a { top: 0 !important }", "css scss less"
    ),
    "==": Token(r"(?<![=!<>])==(?!=)", "a == b", _JS),
    "new Date()": Token(r"\bnew Date\(\)", "new Date()", _JS),
    "datetime.now()": Token(r"\bdatetime\.now\(\)", "datetime.now()", _PYTHON),
}
# Things that a line names in words.
WORDED = {
    r"em[- ]?dash(?:es)?": Token("—", "a — b", "", False),
    r"en[- ]?dash(?:es)?": Token("–", "a – b", "", False),
    r"emojis?": Token(EMOJI, "\U0001f680", "", False),
    r"default exports?": Token(r"\bexport\s+default\b", "export default x", _JS),
    r"(?:wildcard|star) imports?": _KNOWN["import *"]._replace(endings=_PYTHON),
    r"bare excepts?(?: clauses| blocks)?": Token(r"\bexcept\s*:", "except:", _PYTHON),
    r"any types?": _KNOWN["any"],
    r"var": _KNOWN["var"],
    r"print statements": Token(rf"{_START}print\(", "print(x)", _PYTHON),
    r"debugger statements": _KNOWN["debugger"],
}
# Functions that are global, so that `regex.exec(` and `ast.literal_eval(` are other things.
_GLOBALS = "print eval exec open alert confirm prompt fetch input require exit breakpoint panic"
_METHODS = "unwrap expect sleep println"
_IN_PROSE = re.compile(r"""^(#(?![\[!])|//|/\*|<!--|@ts-)|^[A-Z]+\b|\w-\w|://|^noqa|^nolint""")
_TOO_COMMON = "class else for function if interface new null return switch this try type undefined"


def token_for(text: str, in_comment: bool) -> Token:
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
    return Token(regex, sample, CODE_ENDINGS, is_code)


def is_package(text: str) -> bool:
    is_word = text in _KNOWN or text in f"{_GLOBALS} {_METHODS} {_TOO_COMMON}".split()
    is_marker = re.search(r"ignore|disable|nocheck|noqa|nolint|expect-error", text)
    named = re.fullmatch(r"(@[a-z-]+/)?[a-z][a-z\d-]+(/[a-z-]+)?", text)
    return bool(named) and not is_word and not is_marker


def is_file(text: str) -> bool:
    return is_path(text) and not re.fullmatch(r"\.(?!env)\w+|[A-Z]+|\w+\.\*", text)
