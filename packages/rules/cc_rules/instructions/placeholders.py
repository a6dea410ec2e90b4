"""Recognise a name that stands for any name, which a rule must not look for literally."""

import re

_ANYWHERE = (
    r"\b(?i:foo|bar|baz|xxx+|xyz|something|whatever)\b|\b(?:my|your|some)[-_A-Z]|\bpath/to\b"
    r"|\b(?:My|Your|Some)[A-Z]|YYYY|NNN|XXX|Xxx|(?<!\$)\{\w+\}"
)
_IN_COMMAND = re.compile(
    rf"{_ANYWHERE}|(?<= )(?:(?!HEAD\b)[A-Z][A-Z_]*|[xy]|pkg|packagename|filename|name|url|message"
    r"|[a-z]+[-_]name|(?:file|script|example|test_file)\.\w+)(?= |$)"
    r"|(?:(?<=install )|(?<=add ))(?:package|file)s?$|(?<=origin )(?:branch|feature)$"
)
_IN_CODE = re.compile(
    rf"{_ANYWHERE}|\.\.\.|…"
    r"|(?<![\w<%\\/.'-])[A-Za-z](?![\w'\"])|<[A-Z]>"  # a variable or a type of one letter
    r"|\b(?:Class|ClassName|Type|Name)\b(?!\.)|^(?:obj|arr|array|value|item|variable)[.\[]"
    r"|.<[a-z_ -]+>(?<!<any>)|^<[a-z_ -]+>[\w.]"
    r"|[\w)\]] ?(?:[=!]==?|[<>]=|&&|\|\||\?\?) ?\S|\w (?:[-+*/%<>]=?|is|in|instanceof) \S"
    r"|(?:\(|, ?)(?!(?:true|false|null|nil|undefined|this|self|any)\b)[a-z_]\w*[,)]"  # an argument
    r"|\w\[(?!Any\])\w|<(?:Props|State)>|\(\w+: |^<\w+ [^>]*>$|[_-]\*$|^\*[_A-Z]"
)


def in_command(command: str) -> str:
    return _first(_IN_COMMAND, command)


def in_path(path: str) -> str:
    return _first(re.compile(r"\bpath/to\b|YYYY|NNN|XXX|Xxx|\{\w+\}|\b(?:My|Your)[A-Z]"), path)


def in_code(code: str) -> str:
    is_annotation = code.startswith(("#", "//", "/*", "@"))  # whose arguments are fixed words
    return _first(re.compile(rf"{_ANYWHERE}|\.\.\.|…|<\w+>") if is_annotation else _IN_CODE, code)


def _first(pattern: re.Pattern[str], text: str) -> str:
    return found[0] if (found := pattern.search(text)) else ""
