"""Every event, action, field and operator that a rule may name: one table each.

A field or operator row names the module in `cc_match.fields` or `cc_match.operators` that holds
a function of the same name. Conditions are tested cheapest first, by the sum of both costs.
"""

from enum import Flag, auto
from typing import NamedTuple

ACTIONS = ("warn", "ask", "block")  # mildest first
PROTECT_RULES = "protect-rules"

# event: the field that a plain `pattern` reads
EVENTS = {
    "bash": "command",
    "file": "new_text",
    "read": "file_path",
    "prompt": "user_prompt",
    "stop": "turn",
    "commit": "commit_message",
    "pr": "pr_title",
    "all": "event_text",
}

TOOL_EVENTS = {
    **dict.fromkeys(("Bash", "Monitor", "PowerShell"), "bash"),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), "file"),
    **dict.fromkeys(("Read", "Grep", "Glob"), "read"),
}

# The keys of those tools' input. Any other field on such an event is a typo.
INPUT_KEYS = {
    "bash": "command description timeout timeout_ms run_in_background dangerouslyDisableSandbox ws",
    "file": "file_path content old_string new_string replace_all edits notebook_path new_source "
    "cell_id cell_type edit_mode",
    "read": "file_path offset limit pages pattern path glob type output_mode",
}

_TOOLS = ("bash", "file", "read", "tool")
CHANGESETS = ("commit", "pr")  # which `all` does not cover
_ANY = (*_TOOLS, "prompt", "stop", *CHANGESETS)


class Trait(Flag):
    NONE = 0
    CONTENT = auto()  # text in a file
    PATH = auto()  # spelt from the rule's own folder
    SCOPE = auto()  # says where a rule applies, and so is a poor account of what it matched
    RESPELT = auto()  # its forms are one value; a model or a command gets the first
    PER_STEP = auto()  # varies along a shell command
    OF_FILE = auto()  # makes a rule on `all` look at the files that a command touches
    LIST = auto()  # of paths, of which an example may give several
    OF_TURN = auto()  # at a stop it needs a snapshot from the start of the turn
    SINCE_EDIT = auto()  # any edit voids it, so git must note the checkout after a run
    DELETION = auto()  # a deleted file reaches the rule
    DISK = auto()  # needs the files or git as they are, which a replay lacks
    SESSION = auto()  # needs an agent's session, which the gate lacks


class Field(NamedTuple):
    family: str
    cost: int
    events: tuple[str, ...]
    traits: Trait = Trait.NONE
    alias: str = ""
    values: tuple[str, ...] = ()  # if it has only these


class Operator(NamedTuple):
    family: str
    cost: int


_TEXT = Trait.CONTENT | Trait.OF_FILE
_STATE = Trait.SCOPE | Trait.OF_FILE
_PLACE = Trait.PATH | Trait.SCOPE | Trait.RESPELT
_PATHS = Trait.PATH | Trait.LIST
_HISTORY = Trait.PER_STEP | Trait.SESSION
_LOSSES = ("system", "home", "personal", "repository", "project", "edits", "commits")
_LOCATIONS = ("project", "worktree", "agent", "temporary", "outside")
_CREDENTIALS = (
    "token",
    "private key",
    "password in a URL",
    "authorization header",
    "assigned secret",
)

FIELDS = {
    "event_text": Field("tool", 1, (*_TOOLS, "prompt", "stop"), Trait.CONTENT),
    "tool_name": Field("tool", 0, _TOOLS, Trait.RESPELT),
    "tool_input": Field("tool", 1, _TOOLS, Trait.RESPELT),
    "command": Field("command", 0, ("bash", *CHANGESETS), Trait.RESPELT),
    "file_path": Field("file", 0, ("file", "read"), _PLACE | Trait.OF_FILE),
    "new_text": Field("file", 1, ("file",), _TEXT, alias="new_string"),
    "old_text": Field("file", 1, ("file",), _TEXT, alias="old_string"),
    "content": Field("file", 1, ("file",), _TEXT),
    "file_content": Field("file", 8, ("file",), _TEXT),
    "imports": Field("imports", 15, ("file",), _TEXT | Trait.PATH),
    "change": Field(
        "file", 1, ("file",), _STATE | Trait.DELETION, values=("create", "modify", "delete")
    ),
    "tracked": Field("file", 20, ("file", "read"), _STATE, values=("true", "false")),
    "method": Field(
        "file", 0, ("file",), _STATE, values=("edit", "copy", "move", "restore", "unpack")
    ),
    "shown": Field("file", 2, ("read",), _STATE, values=("true", "false")),
    "secrets": Field("file", 5, ("file",), _TEXT, values=_CREDENTIALS),
    "location": Field(
        "place", 3, ("file", "read"), _STATE | Trait.DELETION | Trait.DISK, values=_LOCATIONS
    ),
    "cwd": Field("place", 2, _ANY, _PLACE | Trait.PER_STEP),
    "branch": Field("branches", 5, _ANY, Trait.SCOPE | Trait.PER_STEP | Trait.DISK),
    "pushes": Field("branches", 5, ("bash",), Trait.PER_STEP),
    "arguments": Field("step", 2, ("bash",), Trait.PER_STEP),
    "environment": Field("step", 2, ("bash",), Trait.PER_STEP),
    "script_from": Field("step", 2, ("bash",), Trait.PER_STEP),
    "prints": Field("step", 2, ("bash",), Trait.PER_STEP),
    "destroys": Field("step", 8, ("bash",), Trait.PER_STEP, values=_LOSSES),
    "commit_message": Field("commit", 5, ("bash", "commit"), Trait.PER_STEP),
    "staged": Field("commit", 20, ("bash", "commit"), Trait.PER_STEP | _PATHS),
    "changed": Field("commit", 20, (*CHANGESETS, "stop"), _PATHS | Trait.DISK | Trait.OF_TURN),
    "diff": Field("commit", 30, (*CHANGESETS, "stop"), Trait.PATH | Trait.DISK | Trait.OF_TURN),
    "pr_title": Field("commit", 1, ("pr",)),
    "pr_body": Field("commit", 1, ("pr",)),
    "ran": Field("history", 10, _ANY, _HISTORY),
    "ran_since_edit": Field("history", 10, _ANY, _HISTORY | Trait.SINCE_EDIT),
    "ran_since_code_edit": Field("history", 10, _ANY, _HISTORY | Trait.SINCE_EDIT),
    "used": Field("history", 10, _ANY, Trait.SESSION),
    "used_since_edit": Field("history", 10, _ANY, _HISTORY | Trait.SINCE_EDIT),
    "edited": Field("history", 10, _ANY, _HISTORY | _PATHS),
    "read": Field("history", 10, _ANY, _HISTORY | _PATHS),
    "protected": Field("protection", 1, ("bash", "file", "tool"), Trait.DELETION | Trait.OF_FILE),
    "user_prompt": Field("conversation", 0, ("prompt",), alias="prompt"),
    "last_message": Field("conversation", 0, ("stop",), alias="reason"),
    "turn": Field("conversation", 10, ("stop",), Trait.DISK),
    "transcript": Field("conversation", 10, _ANY, Trait.RESPELT | Trait.DISK | Trait.SESSION),
}
FIELD_ALIASES = {row.alias: name for name, row in FIELDS.items() if row.alias}
_INPUT_KEY = Field("tool", 1, ())

# What an example is. Beside these it may name fields, to say what they hold.
EXAMPLE_KEYS = ("command", "prompt", "tool", "path", "text")

# Each also has a `not_` twin.
OPERATORS = {
    "contains": Operator("literal", 0),
    "equals": Operator("literal", 0),
    "starts_with": Operator("literal", 0),
    "ends_with": Operator("literal", 0),
    "longer_than": Operator("literal", 0),
    "regex_match": Operator("regex", 1),
    "glob_match": Operator("globs", 1),
    "runs": Operator("commands", 3),
    "ast_match": Operator("syntax", 10),
    "shell_check": Operator("external", 100),
    "llm_evaluate": Operator("external", 1000),
}


def field_named(name: str) -> Field:
    """Any name that is no field's or alias is a key of the tool's input."""
    return FIELDS.get(FIELD_ALIASES.get(name, name), _INPUT_KEY)
