"""The second form of a command: the same text without the prefixes that change nothing.

Only the start is peeled, so that `^` in a rule keeps its meaning, and `make test && git commit`
stays whole. The rest must stay as typed, which a parser would not leave it.
"""

import re

from cc_match.shell.command import is_assignment
from cc_match.shell.programs import SHELLS, SYSTEM_FOLDERS, VALUE_OPTIONS, WRAPPERS
from cc_match.system.limits import SHELL_DEPTH

_WORD = re.compile(
    r"""(?:[\w./-]+|\$\([^)]*\)?|'[^']*'?|"(?:\\"|[^"])*"?|\\.|[^ \t\r\n;&|()])+""", re.DOTALL
)
_REDIRECT = re.compile(
    r"""(?P<kept>'[^']*'|"(?:\\.|[^"\\])*"|\\.)"""
    r"""|[ \t]?(?:(?<!\S)\d|&)?>>?(?:&[\d-]|\|?[ \t]*(?:"[^"]*"|'[^']*'|[^\s;&|()<>'"])+)"""
)
_PEELED = {"cd", "pushd", *WRAPPERS, *SHELLS}
_LONGEST_WORD = 10_000
_MOST_GIT_CALLS = 100


def without_neutral_parts(text: str) -> tuple[str, list[str]]:
    """The second form, and a name for each part dropped."""
    dropped: list[str] = []
    for _ in range(SHELL_DEPTH if _may_have_a_prefix(text) else 0):
        word, rest = _next_word(text := text.lstrip())
        if (peeled := _peel(word, rest, text)) is None:
            break
        dropped.append(word.partition("=")[0])
        text = peeled
    head, *calls = text.split("git -", _MOST_GIT_CALLS)
    for call in calls:
        is_git = not head[-1:].isalnum()
        head += f"git {_skip_options('git', f'-{call}', dropped) if is_git else f'-{call}'}"
    return head, dropped


def _may_have_a_prefix(text: str) -> bool:
    first = text.partition(" ")[0]
    return not first.isalnum() or first in _PEELED


def without_redirects(text: str) -> str:
    """So that a rule which is anchored at the end still sees `x 2>&1`."""
    if "<<" in text or len(text) > _LONGEST_WORD:
        return text
    return _REDIRECT.sub(lambda found: found["kept"] or "", text)


def _peel(word: str, rest: str, text: str) -> str | None:
    if text.startswith(("(", "\\")):
        return text[1:].rstrip().removesuffix(")") if text[0] == "(" else text[1:]
    if word.startswith(SYSTEM_FOLDERS):
        return text[word.rindex("/") + 1 :]
    if word in ("cd", "pushd"):
        while word:
            word, rest = _next_word(rest.removeprefix("&1"))
        return next((rest[len(s) :] for s in ("&&", ";", "\n") if rest.startswith(s)), None)
    if word in WRAPPERS and not rest.startswith(("-v", "-V")):
        rest = _skip_options(word, rest, [])
        for _ in range(WRAPPERS[word]):
            rest = _next_word(rest)[1]
        return rest or None
    if word in SHELLS:
        flags, rest = _next_word(rest)
        script, rest = _next_word(rest)
        if flags.startswith("-") and flags.endswith("c") and script[:1] in ("'", '"'):
            inner = script[1:-1].replace('\\"', '"') if script[0] == '"' else script[1:-1]
            return f"{inner} {rest}".rstrip()
    return rest if is_assignment(word) and _next_word(rest)[0] else None


def _skip_options(program: str, text: str, dropped: list[str]) -> str:
    while text.startswith("-") and not text.startswith(("--version", "--help")):
        option, text = _next_word(text)
        dropped.append(option.partition("=")[0])
        if option in VALUE_OPTIONS.get(program, ()):
            text = _next_word(text)[1]
    return text


def _next_word(text: str) -> tuple[str, str]:
    end = word.end() if (word := _WORD.match(text, 0, _LONGEST_WORD)) else 0
    return text[:end], text[end:].lstrip(" \t").removeprefix("\\\n").lstrip(" \t")
