"""What a change makes a file import for the first time."""

from cc_match.code import python_imports, script_imports
from cc_match.code.trees import language_of, parse_code
from cc_match.events.event import Event
from cc_match.events.forms import Forms, ImportForm
from cc_match.system.limits import NotJudged

_READERS = {
    "python": python_imports.imports_in,
    **dict.fromkeys(("javascript", "typescript", "tsx"), script_imports.imports_in),
}
_UNREAD = (
    "go",
    "rust",
    "java",
    "kotlin",
    "scala",
    "csharp",
    "swift",
    "dart",
    "ruby",
    "php",
    "c",
    "cpp",
)


def imports(event: Event) -> Forms:
    language = language_of(event.path) or ""
    find = _READERS.get(language)
    if language in _UNREAD:
        raise NotJudged("a language whose imports can be read: Python, JavaScript or TypeScript")
    if not (find and event.change and (after := event.change.after)):
        return None
    if not any(word in after for word in ("import", "require", "from")):
        return None
    event.call.need_disk()
    root = event.root_for(event.path)
    old = find(parse_code(event.change.before or "", language), event.path, root)
    known = {file or names[0] for _, names, file in old}
    forms: list[ImportForm] = []
    for node, names, file in find(parse_code(after, language), event.path, root):
        if (file or names[0]) not in known:
            texts = [event.path_forms(file)[0].text, *names] if file else names
            forms += ImportForm.spellings(texts, node.range().start.line + 1)
    return forms or None
