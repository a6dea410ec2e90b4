"""The words without which a check cannot match, however the text is quoted or a path is split.

They come in groups, and a match holds at least one word of each group.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check


def needed_words(check: Check) -> list[list[str]]:
    groups: list[list[str]] = []
    if check.operator == "regex_match":
        groups = check.prepared
    elif check.operator == "glob_match":
        included = (glob["literals"] or [[""]] for glob in check.prepared if glob["include"])
        groups = [[text for literals in included for text in max(literals, key=_shortest)]]
    elif check.operator == "runs":
        program, *rest = check.prepared
        groups = [[name.rpartition("/")[2] for name in program]]
        groups += [word for word in rest if not any(choice.startswith("-") for choice in word)]
    elif check.operator in ("contains", "equals", "starts_with", "ends_with"):
        groups = [[check.pattern]]
    return [[_longest_word(text) for text in group] for group in groups]


def _shortest(group: list[str]) -> int:
    return min(len(_longest_word(text)) for text in group)


def _longest_word(text: str) -> str:
    spaced = "".join(c if c.isascii() and (c.isalnum() or c in "._-") else " " for c in text)
    return max(spaced.lower().split(), key=len, default="")
