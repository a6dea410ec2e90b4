"""Find the lines of an instruction file that tell an agent what to do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from cc_rules.instructions.suspensions import is_suspension, suspends_several

_TAG = re.compile(
    r"(`+).*?\1|\s*(?:<!--\s*|[\[(])?(?<![\w/])@enforced(?![\w/-])(?:\s*-->|[\])])?:?",
    re.IGNORECASE,
)
_CUE = re.compile(
    r"\b(never|always|must|should|do not|don.t|avoid|forbidden|prohibited|banned|not allowed)\b"
    r"|^\W*(\w+( \w+)?\W*:\W*)?(no|use|run|ask|prefer|keep|write|follow|ensure|make sure|only)\b"
    r"|^[❌🚫⛔]",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"\b(requires?|required|needs? to|ha(ve|s) to|instead of|rather than|only (when|if)|may not)\b"
    r"|(^\W*|[:.,;] )(add|annotate|ask|call|check|commit|create|define|document|export|import"
    r"|include|keep|limit|mark|name|pass|place|prefer|prefix|put|raise|read|regenerate|remove"
    r"|return|run|start|test|update|use|wrap|write) ",
    re.IGNORECASE,
)
# A bare link or name, or an entry of a glossary or a map of files.
_DESCRIBES = re.compile(r"^(`[^`]*`|\S+)( ?[—–:-] .*)?$")
_NEW_DIRECTIVE = re.compile(
    r"[•❌🚫⛔✅]|\W*(Never|NEVER|Always|ALWAYS|Do not|DO NOT|Don.t|No|Use) "
)
_UNFINISHED = re.compile(r"(,|\b(and|or|but|the|a|to|in|so))$")
_INTRODUCES = re.compile(r":\W*$|\bappl(y|ies)\b|^\*\*[^*]{1,30}\*\*$")


class Directive(NamedTuple):
    line: int
    source: str  # as written, on one line and without its tag
    text: str  # the same without emphasis
    enforced: bool
    above: tuple[str, ...]  # its headings and lead-ins, nearest last
    below: tuple[str, ...]  # the items nested in it, and any note nearby that suspends it


class _Setting(NamedTuple):
    above: tuple[str, ...] = ()
    enforced: bool = False
    generous: bool = False

    def within(self, source: str) -> "_Setting":
        untagged = _untagged(source)
        above = (*self.above, _plain(untagged))
        return self._replace(above=above, enforced=self.enforced or untagged != source)


_markdown = MarkdownIt("commonmark").enable("table")


def directives_in(text: str, generously: bool = False) -> Iterator[Directive]:
    """`generously` also takes any everyday order, and list items that may be one."""
    sections: dict[str, _Setting] = {"": _Setting(generous=generously)}  # by heading level
    blocks: list[SyntaxTreeNode] = []
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    for node in SyntaxTreeNode(_markdown.parse(text)).children:
        if node.type != "heading":
            blocks.append(node)
            continue
        yield from _in_section(blocks, sections[max(sections)])
        sections = {level: setting for level, setting in sections.items() if level < node.tag}
        setting = sections[max(sections)].within(_source(node))
        if node.tag == "h1" and not setting.enforced:
            setting = sections[""]  # a title names the project, and limits nothing
        sections[node.tag], blocks = setting, []
    yield from _in_section(blocks, sections[max(sections)])


def _in_section(blocks: list[SyntaxTreeNode], setting: _Setting) -> Iterator[Directive]:
    texts = (_text(block) for block in blocks if not block.type.endswith("_list"))
    notes = tuple(filter(suspends_several, texts))
    for directive in _in_blocks(blocks, setting, listed=False):
        yield directive._replace(below=directive.below + notes)


def _in_blocks(
    blocks: list[SyntaxTreeNode], setting: _Setting, listed: bool
) -> Iterator[Directive]:
    inner = setting
    for block in blocks:
        if block.type == "paragraph":
            after = block.next_sibling
            items = after.children if after and after.type.endswith("_list") else []
            last = list(_lines(block))[-1][1]
            leads = bool(items) and bool(listed or _INTRODUCES.search(_untagged(last)))
            below = tuple(_plain(_source(item)) for item in items) if leads else ()
            yield from _in_paragraph(block, setting, listed, below)
            inner = setting.within(last) if leads else setting
        elif block.type in ("bullet_list", "ordered_list"):
            for item in block.children:
                yield from _in_blocks(item.children, inner, listed=True)
        elif block.type == "blockquote":
            yield from _in_blocks(block.children, setting, listed)
        elif block.type in ("table", "html_block"):
            yield from _tagged_rows(block, setting)


def _in_paragraph(
    block: SyntaxTreeNode, setting: _Setting, listed: bool, below: tuple[str, ...]
) -> Iterator[Directive]:
    lines = list(_lines(block))
    sequels = [[line] for _, line in lines[1:]] + [_after(block)]
    for (number, tagged), sequel in zip(lines, sequels, strict=True):
        source = _untagged(tagged)
        text = _plain(source)
        only_leads = below and "`" not in text and (text.endswith(":") or not _CUE.search(text))
        enforced = setting.enforced or source != tagged
        orders = _CUE.search(text) or source != tagged or (listed and enforced)
        forbidden = listed and any(map(_CUE.search, setting.above[-1:]))
        if setting.generous:
            is_remark = listed and not _DESCRIBES.search(text) and len(text.split()) > 3
            orders, forbidden = (
                bool(orders or _ORDER.search(text) or is_remark),
                forbidden and " " in text,
            )
        if (not text and source != tagged) or ((orders or forbidden) and not only_leads):
            notes = tuple(filter(is_suspension, map(_untagged, sequel)))
            yield Directive(number, source, text, enforced, setting.above, below + notes)


def _after(paragraph: SyntaxTreeNode) -> list[str]:
    """The rest of its list item, and the text that comes next."""
    node, texts = paragraph, []
    if node.parent and node.parent.type == "list_item":
        node = node.parent
        texts = [_text(block) for block in node.children[node.children.index(paragraph) + 1 :]]
    while not node.next_sibling and node.parent:
        node = node.parent
    following = node.next_sibling
    if following and following.type.endswith("_list"):
        following = following.children[0]
    return texts + ([_text(following)] if following and following.type != "heading" else [])


def _text(block: SyntaxTreeNode) -> str:
    return block.content if block.type == "html_block" else _source(block)


def _tagged_rows(block: SyntaxTreeNode, setting: _Setting) -> Iterator[Directive]:
    """Tables and HTML are not read, but a tag in one must not pass in silence."""
    for node in block.walk():
        if node.type in ("tr", "html_block") and node.map:
            tagged = _source(node) or " ".join(node.content.split())
            source = _untagged(tagged)
            if source != tagged or (setting.enforced and node.type == "tr" and _CUE.search(source)):
                yield Directive(node.map[0] + 1, source, f"<{source}>", True, setting.above, ())


def _lines(paragraph: SyntaxTreeNode) -> Iterator[tuple[int, str]]:
    """Wrapped lines joined, except where a new directive plainly starts."""
    first = start = paragraph.map[0] + 1 if paragraph.map else 1
    joined = ""
    for number, line in enumerate(paragraph.children[0].content.split("\n"), first):
        if joined and _NEW_DIRECTIVE.match(line.strip()) and not _UNFINISHED.search(joined):
            yield start, joined
            start, joined = number, ""
        joined = f"{joined} {line.strip()}".strip()
    yield start, joined


def _source(node: SyntaxTreeNode) -> str:
    return " ".join(" ".join(n.content for n in node.walk() if n.type == "inline").split())


def _untagged(source: str) -> str:
    return _TAG.sub(lambda found: found[0] if found[1] else "", source).strip()


def _plain(source: str) -> str:
    parts = []
    for token in _markdown.parseInline(source)[0].children or ():
        if token.type == "code_inline":
            parts.append(f"`{token.content.replace('`', '´')}`")
        elif not token.content.startswith("<!--"):
            parts.append(token.content)
    return "".join(parts).strip()
