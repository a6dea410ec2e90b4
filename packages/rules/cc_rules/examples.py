"""Read a rule's examples: what it must hit, and what it must miss."""

from cc_rules.frontmatter import Entry, entries_of, items_of, text_of
from cc_rules.problems import RuleError, suggest
from cc_rules.shapes import Json, Rule
from cc_rules.vocabulary import CHANGESETS, EVENTS, EXAMPLE_KEYS, FIELDS, Trait, field_named

_KEYS = (*EXAMPLE_KEYS, *FIELDS)


def read_examples(entry: Entry, rule: Rule) -> dict[str, list[Json]]:
    examples = {}
    for outcome, items in entries_of(entry.node).items():
        if outcome not in ("hit", "miss"):
            raise RuleError(f'"{outcome}" in examples', 'use "hit" or "miss"', items.line)
        examples[outcome] = [_example(item, rule) for item in items_of(items)]
    return examples


def _example(item: Entry, rule: Rule) -> Json:
    if item.is_text:
        return {_plain_key(rule): text_of(item)}
    entries = entries_of(item.node)
    for key, entry in entries.items():
        if key not in _KEYS:
            raise RuleError(f'unknown key "{key}" in an example', suggest(key, _KEYS), entry.line)
    kinds = {"path" if key == "text" else key for key in entries if key in EXAMPLE_KEYS}
    if len(kinds) > 1 or not (kinds or rule["event"] in (*CHANGESETS, "stop")):
        fix = "give a command, a prompt, a tool, or a path with its text"
        raise RuleError("the example is not of one kind", fix, item.line)
    return {
        key: "\n".join(map(text_of, items_of(entry) if entry.is_list else [entry]))
        for key, entry in entries.items()
    }


def _plain_key(rule: Rule) -> str:
    """What an example that is only a text stands for."""
    if rule["event"] == "file":
        fields = (field_named(condition["field"]) for condition in rule["conditions"])
        return "text" if any(Trait.CONTENT in field.traits for field in fields) else "path"
    if rule["event"] in CHANGESETS:
        return EVENTS[rule["event"]]
    return {"prompt": "prompt", "stop": "text", "read": "path"}.get(rule["event"], "command")
