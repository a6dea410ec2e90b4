"""Read a rule file's front matter the way its author meant it.

Real rule files are not YAML: a pattern is the rest of its line, whatever YAML would make of `[`,
`: ` or ` #`. So each line is first rewritten as the YAML that it stands for, and PyYAML reads the
result with every scalar as a string. A line stays a line, so errors name the author's own.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cc_rules.languages import RULE_KEYS
from cc_rules.problems import RuleError
from cc_rules.vocabulary import EXAMPLE_KEYS, FIELDS

_ENTRY = re.compile(r"""\s*(?P<dash>-\s+)?["']?(?P<key>[A-Za-z_][\w-]*)["']?\s*:(?P<value>.*)""")
_BLOCK_START = re.compile(r"[|>][+-]?")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_SINGLE_QUOTED = re.compile(r"'((?:[^']|'')*)'")
_DOUBLE_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_YAML_ESCAPES = frozenset('0abtnvfre "/\\N_LPxuU')
_NEXT_CONDITION_KEY = re.compile(r",\s*(?=(?:field|operator|pattern|value)\s*:)", re.IGNORECASE)
_MOST_CHARACTERS = 100_000
_MOST_NODES = 2000
_PATTERN_KEYS = ("pattern", "value")
_OWN_KEYS = ("field", "operator", *_PATTERN_KEYS, *EXAMPLE_KEYS)


class Entry(NamedTuple):
    line: int
    node: Any  # PyYAML's

    @property
    def is_text(self) -> bool:
        return bool(self.node.id == "scalar")

    @property
    def is_list(self) -> bool:
        return bool(self.node.id == "sequence")


class Document(NamedTuple):
    entries: dict[str, Entry]
    body: str


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR alone, keeping the ends."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def fences(lines: list[str]) -> tuple[int, int]:
    """The indexes of the two `---` lines."""
    start = next((index for index, line in enumerate(lines) if line.strip("\ufeff \t\r\n")), None)
    if start is None or lines[start].strip("\ufeff \t\r\n") != "---":
        raise RuleError("no front matter", 'start the file with a "---" line', (start or 0) + 1)
    for end in range(start + 1, len(lines)):
        if lines[end].rstrip() == "---":
            return start, end
    raise RuleError("the front matter never ends", 'close it with a "---" line', start + 1)


def read_document(text: str) -> Document:
    import yaml  # the hook reads cached rules, and need not load it

    lines = [line.rstrip("\r\n") for line in split_lines(text)]
    start, end = fences(lines)
    source = "\n" * (start + 1) + "\n".join(_as_yaml(lines[start + 1 : end]))
    if len(source) > _MOST_CHARACTERS:
        raise RuleError(f"front matter past {_MOST_CHARACTERS:,} characters", "split the rule")
    try:
        # Nodes, not values: an alias then stays one shared node and cannot blow up.
        root = yaml.compose(source, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        fix = 'write one "key: value" a line, with conditions as an indented list'
        line = mark.line + 1 if mark else start + 1
        raise RuleError(f"unreadable front matter ({error.problem})", fix, line) from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, error.position) + 1
        fix = "remove it, or write it as an escape such as \\x1b"
        raise RuleError("a control character in the front matter", fix, line) from None
    except RecursionError:
        raise RuleError("the front matter is nested too deeply", "flatten it", start + 1) from None
    return Document(entries_of(root) if root else {}, "\n".join(lines[end + 1 :]).strip())


def entries_of(node: Any) -> dict[str, Entry]:
    if node.id != "mapping":
        line = node.start_mark.line + 1
        raise RuleError("expected keys and values here", 'write "key: value"', line)
    entries: dict[str, Entry] = {}
    for key_node, value in node.value:
        line = key_node.start_mark.line + 1
        key = text_of(Entry(line, key_node)).lower()
        key = "pattern" if key in _PATTERN_KEYS else key
        if key in entries and text_of(entries[key]) != text_of(Entry(line, value)):
            raise RuleError(f'"{key}" is given twice', "keep one", line)
        entries[key] = Entry(line, value)
    return entries


def text_of(entry: Entry) -> str:
    if not entry.is_text:
        raise RuleError("expected one value, not a list or keys", "write it once", entry.line)
    return str(entry.node.value)


def items_of(entry: Entry) -> list[Entry]:
    if entry.is_list:
        return [Entry(item.start_mark.line + 1, item) for item in entry.node.value]
    if entry.node.value:
        raise RuleError("expected a list", 'start each item on its own line with "- "', entry.line)
    return []


def data_of(entry: Entry) -> Any:
    """Text, or lists and mappings of it."""
    left = iter(range(_MOST_NODES))  # aliases could make a few lines stand for millions

    def data(inner: Entry) -> Any:
        if next(left, None) is None:
            raise RuleError(
                f"more than {_MOST_NODES} parts in one value", "split the rule", entry.line
            )
        if inner.is_text or inner.is_list:
            return text_of(inner) if inner.is_text else list(map(data, items_of(inner)))
        return {
            text_of(Entry(entry.line, k)): data(Entry(entry.line, v)) for k, v in inner.node.value
        }

    try:
        return data(entry)
    except RecursionError:
        raise RuleError("a value holds itself", "remove the alias", entry.line) from None


def unquote(value: str) -> str:
    """Drop one balanced pair of quotes around all of `value`, decoding as little as possible."""
    if quoted := _SINGLE_QUOTED.fullmatch(value):
        return quoted[1].replace("''", "'")
    if quoted := _DOUBLE_QUOTED.fullmatch(value):
        if set(re.findall(r"\\(.)", quoted[1])) <= _YAML_ESCAPES:
            return re.sub(r'\\([\\"])', r"\1", quoted[1])
        return quoted[1]
    return value


def _as_yaml(lines: list[str]) -> Iterator[str]:
    section = block_margin = ""
    block_indent: int | None = None
    nest: int | None = None  # the column of a key whose value is the lines below it
    margin = min((_indent(line) for line in lines if _ENTRY.match(line)), default=0)
    for line in lines:
        if block_indent is not None and (not line.strip() or _indent(line) > block_indent):
            block_margin = block_margin or (line.strip() and line[: -len(line.lstrip(" \t"))])
            rest = (
                line.removeprefix(block_margin) if line.startswith(block_margin) else line.lstrip()
            )
            yield " " * (12 + _indent(block_margin)) + rest if line.strip() else ""
            continue
        entry = _ENTRY.fullmatch(line)
        column = _indent(line) + len((entry and entry["dash"]) or "")
        opens_block = _BLOCK_START.fullmatch(entry["value"].strip() if entry else line.strip(" -"))
        block_indent, block_margin = column if opens_block else None, ""
        if not line.strip() or line.lstrip().startswith("#"):
            yield ""
            continue
        if nest is not None and _is_nested(line, entry, nest):
            yield " " * (8 + _indent(line)) + _nested_line(line, entry, section)
            continue
        key = entry["key"].lower() if entry and not entry["value"].strip() else ""
        nest = column if key in _PATTERN_KEYS or (section == "examples" and key in FIELDS) else None
        if entry and not entry["dash"] and _indent(line) == margin:
            section = entry["key"].lower()
            yield _pair(section, entry["value"])
        elif section == "conditions":
            yield _condition_line(line, entry)
        elif section == "examples":
            yield _example_line(line, entry)
        else:
            yield " " * _indent(line) + line.strip()


def _is_nested(line: str, entry: re.Match[str] | None, column: int) -> bool:
    """YAML lets the items of a list start in their key's own column."""
    is_item = line.lstrip().startswith("- ") and not (entry and entry["key"].lower() in _OWN_KEYS)
    return _indent(line) > column or (_indent(line) == column and is_item)


def _nested_line(line: str, entry: re.Match[str] | None, section: str) -> str:
    """A key of an ast-grep rule, or an item of a list."""
    dash, text = re.findall(r"\s*(-\s+)?(.*)", line)[0]
    is_key = entry and section == "conditions" and entry["value"][:1] in " \t"
    if not entry or not is_key or (dash and entry["key"] not in RULE_KEYS):
        is_flow = re.match(rf"\{{\s*({'|'.join(RULE_KEYS)}):", text)
        return f"{dash}{text if is_flow else _verbatim(text)}"
    value = entry["value"].strip()
    is_code = entry["key"] in ("pattern", "regex", "context") and not re.match(
        r"\{\s*context:", value
    )
    return f"{dash}{entry['key']}: {_verbatim(value) if is_code else value}"


def _condition_line(line: str, entry: re.Match[str] | None) -> str:
    if not entry:
        return ("  " if line.lstrip().startswith("-") else "    ") + line.strip()
    if not entry["dash"]:
        return "    " + _pair(entry["key"], entry["value"])
    parts = _NEXT_CONDITION_KEY.split(f"{entry['key']}:{entry['value']}", maxsplit=2)
    pairs = [_pair(*part.split(":", 1)) for part in parts]
    return f"  - {pairs[0]}" if len(pairs) == 1 else f"  - {{{', '.join(pairs)}}}"


def _example_line(line: str, entry: re.Match[str] | None) -> str:
    key = entry["key"].lower() if entry else ""
    if entry and not entry["dash"] and (key.startswith(("hit", "miss")) or not entry["value"]):
        return f"  {key}: {entry['value'].strip()}"
    if entry and (not entry["dash"] or key in EXAMPLE_KEYS or key in FIELDS):
        lead = "    - " if entry["dash"] else "      "
        return f"{lead}{entry['key']}: {_verbatim(entry['value'])}"
    item = line.strip().removeprefix("-").strip()
    is_mapping = re.match(rf"\{{\s*({'|'.join((*EXAMPLE_KEYS, *FIELDS))})\s*:", item)
    return f"    - {item if is_mapping else _verbatim(item)}"


def _pair(key: str, value: str) -> str:
    key = key.strip().lower()
    if key in (*_PATTERN_KEYS, "from"):
        return f"{key}: {_verbatim(value)}"
    value = value.strip()
    if key in ("conditions", "examples"):
        return f"{key}: {value}"
    if quoted := _SINGLE_QUOTED.match(value) or _DOUBLE_QUOTED.match(value):
        value = quoted[0] + _COMMENT.sub("", value[quoted.end() :])
    else:
        value = _COMMENT.sub("", value)
    return f"{key}: {_verbatim(value)}"


def _verbatim(value: str) -> str:
    value = value.strip()
    if not value or _BLOCK_START.fullmatch(value):
        return value and value[0] + "-"
    return "'" + unquote(value).replace("'", "''") + "'"


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip(" "))
