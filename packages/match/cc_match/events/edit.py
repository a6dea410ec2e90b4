"""The change that a file tool is about to make."""

from __future__ import annotations

from cc_match.events.change import Change
from cc_match.forms import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.call import Call
    from cc_rules.shapes import Json


class ToolEdit(Change):
    def __init__(self, path: str, call: Call) -> None:
        super().__init__(path, call)
        edits = call.input.get("edits")
        self.edits: list[Json] = edits if isinstance(edits, list) else [call.input]

    def new_text(self) -> list[Form] | None:
        if "content" in self.call.input:
            return [Form(str(self.call.input["content"]), line=1)]
        return self._texts("new_string") or self._texts("new_source")

    def old_text(self) -> list[Form] | None:
        return self._texts("old_string")

    def _texts(self, key: str) -> list[Form] | None:
        return [Form(str(edit[key])) for edit in self.edits if key in edit] or None
