"""The text of a shell command."""

from __future__ import annotations

from cc_match.forms import Form, NeutralForm
from cc_match.shell.neutral import without_neutral_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check
    from cc_match.events.event import Event, Forms
    from cc_rules.shapes import Rule


def command(event: Event) -> Forms:
    text = event.call.input.get("command")
    if not isinstance(text, str):
        return None
    neutral, dropped = without_neutral_parts(text)
    return [Form(text), NeutralForm(neutral, dropped)] if dropped else [Form(text)]


def forms_for(check: Check, event: Event) -> Forms:
    """The forms of `command` that suit one check."""
    forms = list(event.forms("command") or ())
    if not forms or check.operator in ("runs", "shell_check", "llm_evaluate"):
        return forms[:1] or None
    if check.rule["ignore_mentions"]:
        from cc_match.shell.mentions import spellings

        commands = event.call.script.commands if event.call.screen.may_run(check) else []
        texts = dict.fromkeys(text for command in commands for text in spellings(command))
        return [Form(text) for text in texts]
    second = forms[-1]
    if isinstance(second, NeutralForm) and _prescribes(check.rule, second):
        return forms[:1]
    return forms


def _prescribes(rule: Rule, form: NeutralForm) -> bool:
    """Whether a dropped part is what the rule asks for, as in "Use `timeout 60 pytest`"."""
    advised = _advised_words(rule["message"], program=form.text.partition(" ")[0])
    patterns = (condition["pattern"] for condition in rule["conditions"])
    excepted = [
        p.partition("!")[2].partition(")")[0] for p in patterns if "(?!" in p or "(?<!" in p
    ]
    return any(
        name in advised or any(name in exception for exception in excepted)
        for name in filter(None, form.dropped)
    )


def _advised_words(message: str, program: str) -> set[str]:
    """The words of the commands that a message shows for this program."""
    quoted = message.split("`")[1::2]
    orders = [part for part in message.split(". ") if part.lower().startswith(("use ", "run "))]
    commands = (text for text in quoted + orders if program in text)
    return {word.partition("=")[0] for text in commands for word in text.split()}
