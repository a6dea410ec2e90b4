"""Tell code from the comments and strings that only mention it."""

from __future__ import annotations

from bisect import bisect_right

from cc_match.code.trees import Node, language_of, parse_code

_PROSE = ("comment", "string", "jsx_text", "heredoc_body", "regex_pattern")
_CODE_IN_PROSE = ("interpolation", "substitution")


class Mentions:
    """The offsets of a text that lie in prose. A language with no grammar has none."""

    def __init__(self, text: str, path: str) -> None:
        self.text, self.language = text, language_of(path)
        self.tree: _Node | None = None

    def __contains__(self, offset: int | None) -> bool:
        if not self.language or offset is None:
            return False
        self.tree = self.tree or _Node(parse_code(self.text, self.language))
        return self.tree.is_prose_at(offset)


class _Node:
    def __init__(self, node: Node) -> None:
        span = node.range()
        self.node, self.start, self.end = node, span.start.index, span.end.index
        self.children: list[_Node] | None = None

    def is_prose_at(self, offset: int) -> bool:
        node: _Node | None = self
        is_prose = False
        while node:
            kind = node.node.kind()
            if any(name in kind for name in _CODE_IN_PROSE):
                is_prose = False
            elif node.node.is_named() and any(name in kind for name in _PROSE):
                # A finding that starts with the quote or the comment sign is about that.
                is_prose = is_prose or node.start < offset or kind == "jsx_text"
            node = node.child_at(offset)
        return is_prose

    def child_at(self, offset: int) -> _Node | None:
        if self.children is None:
            self.children = [_Node(child) for child in self.node.children()]
        index = bisect_right(self.children, offset, key=lambda child: child.start) - 1
        return self.children[index] if index >= 0 and offset < self.children[index].end else None
