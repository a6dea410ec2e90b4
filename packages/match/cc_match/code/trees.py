"""Parse source code with ast-grep, in the language that its file name says."""

import os
from functools import lru_cache

from cc_match.system.deadlines import apart, is_long
from cc_match.system.limits import CODE_CHARACTERS, CheckFailed, StandsDown
from cc_match.system.per_call import per_call
from cc_rules.languages import LANGUAGES, Node, syntax_tree

__all__ = ["LANGUAGES", "Node", "language_of", "parse_code"]


def language_of(path: str) -> str | None:
    return LANGUAGES.get(os.path.splitext(path)[1].lower())


@per_call
@lru_cache(maxsize=2)  # a file before and after its edit, for every rule
def parse_code(text: str, language: str) -> Node:
    if len(text) > CODE_CHARACTERS:
        raise CheckFailed(
            f"the file is longer than the {CODE_CHARACTERS:,} characters that are parsed"
        )
    try:
        syntax_tree("", language)
    except ImportError:
        raise StandsDown(
            "ast-grep-py", "ast-grep-py is not installed", "use a Python that it has a wheel for"
        ) from None
    source = text.encode(errors="replace").decode()
    if is_long(source):  # a tree cannot leave the child, so this only shows that parsing ends
        apart("parsing the file", lambda: syntax_tree(source, language).is_leaf())
    return syntax_tree(source, language)
