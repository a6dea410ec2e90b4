"""What a change makes a file import for the first time."""

from __future__ import annotations

from cc_match.forms import ImportForm
from cc_match.lean import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.event import Event, Forms

_READERS = {
    **dict.fromkeys(("py", "pyi"), "python_imports"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), "script_imports"),
}


def imports(event: Event) -> Forms:
    reader = _READERS.get(event.path.rpartition(".")[2].lower())
    after = event.change.after if reader and event.change else None
    if (
        not after
        or not event.change
        or not any(word in after for word in ("import", "require", "from"))
    ):
        return None
    from cc_match.code.trees import language_of, parse_code

    event.call.need_disk()
    find, language = load(f"code.{reader}", "imports_in"), language_of(event.path) or ""
    root = event.root_for(event.path)
    old = find(parse_code(event.change.before or "", language), event.path, root)
    known = {file or names[0] for _, names, file in old}
    forms: list[ImportForm] = []
    for node, names, file in find(parse_code(after, language), event.path, root):
        if (file or names[0]) not in known:
            texts = [event.path_forms(file)[0].text, *names] if file else names
            forms += ImportForm.spellings(texts, node.range().start.line + 1)
    return forms or None
