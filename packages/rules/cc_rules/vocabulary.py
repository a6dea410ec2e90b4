"""Every event, action, field and operator that a rule may name: one table each.

A field or operator row names the module in `cc_match.fields` or `cc_match.operators` that holds
a function of the same name. Conditions are tested cheapest first, by the sum of both costs.
"""

ACTIONS = ("warn", "ask", "block")  # mildest first
PROTECT_RULES = "protect-rules"

# event: the field that a plain `pattern` reads
EVENTS = {
    "bash": "command",
    "file": "new_text",
    "read": "file_path",
    "prompt": "user_prompt",
    "stop": "turn",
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
_ANY = (*_TOOLS, "prompt", "stop")

# field: (module, cost, the kinds of event that have it)
FIELDS: dict[str, tuple[str, int, tuple[str, ...]]] = {
    "event_text": ("tool", 1, _ANY),
    "tool_name": ("tool", 0, _TOOLS),
    "tool_input": ("tool", 1, _TOOLS),
    "command": ("command", 0, ("bash",)),
    "file_path": ("file", 0, ("file", "read")),
    "new_text": ("file", 1, ("file",)),
    "old_text": ("file", 1, ("file",)),
    "content": ("file", 1, ("file",)),
    "file_content": ("file", 8, ("file",)),
    "imports": ("imports", 15, ("file",)),
    "change": ("file", 1, ("file",)),
    "tracked": ("file", 20, ("file", "read")),
    "cwd": ("place", 2, _ANY),
    "branch": ("place", 5, _ANY),
    "commit_message": ("commit", 5, ("bash",)),
    "staged": ("commit", 20, ("bash",)),
    "ran": ("history", 10, _ANY),
    "ran_since_edit": ("history", 10, _ANY),
    "used": ("history", 10, _ANY),
    "used_since_edit": ("history", 10, _ANY),
    "edited": ("history", 10, _ANY),
    "read": ("history", 10, _ANY),
    "protected": ("protection", 1, ("bash", "file")),
    "user_prompt": ("conversation", 0, ("prompt",)),
    "last_message": ("conversation", 0, ("stop",)),
    "turn": ("conversation", 10, ("stop",)),
    "transcript": ("conversation", 10, _ANY),
}

CONTENT_FIELDS = ("new_text", "old_text", "content", "event_text", "file_content", "imports")

# Other names for a field, on the events that have it.
FIELD_ALIASES = {
    "prompt": "user_prompt",
    "reason": "last_message",
    "new_string": "new_text",
    "old_string": "old_text",
}

# What an example is. Beside these it may name fields, to say what they hold.
EXAMPLE_KEYS = ("command", "prompt", "tool", "path", "text")

# operator: (module, cost). Each also has a `not_` twin.
OPERATORS = {
    "contains": ("literal", 0),
    "equals": ("literal", 0),
    "starts_with": ("literal", 0),
    "ends_with": ("literal", 0),
    "regex_match": ("regex_match", 1),
    "glob_match": ("glob_match", 1),
    "runs": ("runs", 3),
    "ast_match": ("ast_match", 10),
    "shell_check": ("shell_check", 100),
    "llm_evaluate": ("llm_evaluate", 1000),
}
