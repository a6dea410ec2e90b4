"""Expand the parser's word nodes into the arguments that a program would get."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from cc_match.shell.command import Word, is_known
from cc_match.shell.output import unescape
from cc_match.shell.running import Scope
from cc_match.shell.tree import Node

_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(?::?-([^${}]*))?\})")
_BRACES = re.compile(r"\{([^{}\s]*,[^{}\s]*)\}")
_MOST_BRACE_WORDS = 64
_LONGEST_VALUE = 100_000

# Runs the commands inside a node, and returns what they print if that is known.
Substitute = Callable[[Node], str | None]


class _Piece(NamedTuple):
    text: str
    quoted: bool = False
    known: bool = True
    splits: bool = False


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def expand(node: Node, scope: Scope, substitute: Substitute) -> list[Word]:
    pieces = list(_pieces(node, scope, substitute))
    if len(pieces := [p for p in pieces if p.text] or pieces) == 1 and getattr(
        pieces[0].text, "files", None
    ):
        return [cast("Word", pieces[0].text)]
    text = "".join(piece.text for piece in pieces)
    bare = "".join(piece.text for piece in pieces if piece.known and not piece.quoted)
    texts = text.split() if all(piece.splits for piece in pieces) else [text]
    texts = _expand_braces(text) if _BRACES.search(bare) else texts
    known = all(piece.known for piece in pieces)
    return [Word.of(text, known, is_glob=any(char in bare for char in "*?[")) for text in texts]


def _pieces(node: Node, scope: Scope, substitute: Substitute) -> Iterator[_Piece]:
    kind, text = node.type, text_of(node).lstrip() if node.child_count else text_of(node)
    if kind in ("concatenation", "command_name", "translated_string"):
        for child in node.children:
            yield from _pieces(child, scope, substitute)
    elif kind == "string":
        yield from _string_pieces(node, scope, substitute)
    elif kind == "raw_string":
        yield _Piece(text[1:-1], quoted=True)
    elif kind == "ansi_c_string":
        yield _Piece(unescape(text[2:-1]), quoted=True)
    elif node.child_count and kind != "number":
        value = _variable(text, scope) if _VARIABLE.fullmatch(text) else substitute(node)
        if value is None or len(value) > _LONGEST_VALUE:
            yield _Piece(text, known=False)
        else:
            # A loop variable may stand for a glob, which quoting it does not undo.
            literal = not (isinstance(value, Word) and value.is_glob)
            yield _Piece(value, quoted=literal, known=is_known(value), splits=True)
    else:
        for part in re.split(r"(\\.)", text, flags=re.DOTALL):
            escaped = part.startswith("\\") and len(part) == 2
            yield _Piece(part[1:].strip("\n"), quoted=True) if escaped else _Piece(part)


def _string_pieces(node: Node, scope: Scope, substitute: Substitute) -> Iterator[_Piece]:
    source, position = node.text or b"", 1
    for child in node.named_children:
        if child.type != "string_content":
            # The parser counts the space before an expansion as part of it.
            lead = len(child.text or b"") - len((child.text or b"").lstrip())
            yield _quoted(source[position : child.start_byte - node.start_byte + lead])
            yield from (p._replace(splits=False) for p in _pieces(child, scope, substitute))
            position = child.end_byte - node.start_byte
    yield _quoted(source[position:].removesuffix(b'"'))


def _quoted(source: bytes) -> _Piece:
    return _Piece(
        re.sub(r'\\(?:([$`"\\])|\n)', r"\1", source.decode(errors="replace")), quoted=True
    )


def _variable(text: str, scope: Scope) -> str | None:
    bare, braced, default = _VARIABLE.findall(text)[0]
    name = bare or braced
    return scope.cwd if name == "PWD" else scope.variables.get(name, default or None)


def _expand_braces(text: str) -> list[str]:
    texts = [text]
    while len(texts) < _MOST_BRACE_WORDS and (braces := _BRACES.search(texts[0])):
        choices = braces[1].split(",")
        texts = [text.replace(braces[0], choice, 1) for text in texts for choice in choices]
    return texts
