"""Whether the shell would run a command: its program, its subcommands, then the rest in any order.

cc_rules.patterns has split the pattern into words, and each word into its alternatives.
"""

import shlex
from collections.abc import Iterator
from itertools import product

from cc_match.events.event import Event
from cc_match.events.forms import CommandForm, Finding, Form
from cc_match.operators.pattern import Pattern
from cc_match.shell.command import Command
from cc_match.shell.package_scripts import script_spellings
from cc_match.shell.programs import (
    COMMAND_GROUPS,
    NO_SUBCOMMANDS,
    RUNNERS,
    VALUE_OPTIONS,
    WORD_OPTIONS,
    WRAPPERS,
)

Choices = list[str]


def runs(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    commands = (
        [form.command] if isinstance(form, CommandForm) else event.call.parse(form.text).commands
    )
    found = [
        command
        for command in commands
        if any(is_instance(command, i.prepared) for i in pattern.items)
    ]
    if found and pattern.negated and _excuses_only_some(commands, pattern, event):
        return
    if found[1:] and not pattern.negated:  # a hit quotes the first, which must be at fault
        exceptions = _patterns(pattern, "not_runs")
        found.sort(key=lambda command: any(is_instance(command, each) for each in exceptions))
    yield from (Finding(" ".join(command.words)) for command in found)


def _patterns(pattern: Pattern, operator: str) -> list[list[Choices]]:
    """Those of the same rule's conditions on `command` that have this operator."""
    return [
        item.prepared
        for condition in pattern.rule["conditions"]
        if condition["field"] == pattern.field == "command" and condition["operator"] == operator
        for item in Pattern(condition, pattern.rule).items
    ]


def _excuses_only_some(commands: list[Command], pattern: Pattern, event: Event) -> bool:
    """An exception covers only its own command: `git clean -n && git clean -f` still cleans."""
    bans = _patterns(pattern, "runs")
    banned = {i for i, c in enumerate(commands) if any(is_instance(c, ban) for ban in bans)}
    if not banned:
        return False
    own = [item.prepared for item in pattern.items]
    is_exception = any(_could_wrap(each, bans) for each in own) or all(
        not banned.isdisjoint(span) for each in own for span in _spans(commands, each, event)
    )
    spans = (
        span for each in _patterns(pattern, "not_runs") for span in _spans(commands, each, event)
    )
    return is_exception and bool(banned.difference(*spans))


def _spans(commands: list[Command], pattern: list[Choices], event: Event) -> Iterator[range]:
    """The place of each instance, with those of the commands that it runs in its turn."""
    for index, command in enumerate(commands):
        if is_instance(command, pattern):
            alone = event.call.parse(shlex.join(command.words)) if command.is_wrapper else None
            yield range(index, index + (len(alone.commands) if alone else 1))


def _could_wrap(pattern: list[Choices], bans: list[list[Choices]]) -> bool:
    """Whether it is a way to run what is banned, as `uv run` and `uv pip` are for `pip`."""
    names = [choices for choices in pattern if not choices[0].startswith("-")]
    own = {word for choices in pattern for word in choices}
    if any(all(own.intersection(choices) for choices in ban) for ban in bans):
        return True
    return len(names) <= 3 and any(
        f"{runner} ".startswith(" ".join(words) + " ")
        for words in product(*names)
        for runner in (*RUNNERS, *WRAPPERS)
    )


def is_instance(command: Command, pattern: list[Choices]) -> bool:
    if not command.words or not any(_is_program(name, command) for name in pattern[0]):
        return False
    if command.inert_options and not _asks_for_one(command.inert_options, pattern):
        return False
    return _has_words(command, pattern[1:]) or any(
        _has_words(spelling, pattern[1:]) for spelling in script_spellings(command)
    )


def _asks_for_one(options: list[str], pattern: list[Choices]) -> bool:
    """Asking for help or a dry run is not running, unless the pattern is about just that."""
    named = (
        choice.partition("=")[0] for choices in pattern[1:] for choice in choices if choice != "*"
    )
    return any(_matches(name, option) for name in named for option in options)


def _has_words(command: Command, words: list[Choices]) -> bool:
    found = _after_subcommands(command, words)
    return found is not None and all(_has(command, word, found[0]) for word in found[1])


def _is_program(name: str, command: Command) -> bool:
    if "/" in name.removeprefix("./"):
        path, typed = _plain(name), _plain(command.words[0])
        return _matches(path, typed) or typed.endswith(f"/{path}")
    names = {command.name, command.program, command.words[0].rpartition("/")[2]}
    if command.program in ("python", "pip"):
        names.add(command.name.partition(".")[0])  # python3.12 is python3 too
    return any(_matches(name.removeprefix("./"), own) for own in names)


def _after_subcommands(
    command: Command, words: list[Choices]
) -> tuple[list[str], list[Choices]] | None:
    """The operands and pattern words left once the subcommands have matched, if they do."""
    arguments = command.arguments
    operands = list(zip(arguments.operands, arguments.positions, strict=True))
    path, words = command.program, list(words)
    anchored = path not in NO_SUBCOMMANDS
    while anchored and words and all(choice[:1].isalpha() for choice in words[0]):
        choices = words.pop(0)
        while operands and not any(_matches(choice, operands[0][0]) for choice in choices):
            operand, position = operands.pop(0)
            # Of a program that the tables lack, any option might take the next word as its value.
            before = command.words[position]
            is_value = (
                before.startswith("-")
                and "=" not in before
                and command.program not in VALUE_OPTIONS
            )
            if not is_value and not operand.startswith("+"):
                return None
        if not operands:
            return None
        path = f"{path} {operands.pop(0)[0]}"
        anchored = path in COMMAND_GROUPS or (
            command.program in COMMAND_GROUPS and path.count(" ") < 2
        )
    return [operand for operand, _ in operands], words


def _has(command: Command, choices: Choices, operands: list[str]) -> bool:
    for choice in choices:
        if choice == "*" or (choice == "--" and "--" in command.words):
            return True
        if choice.startswith("-"):
            if _has_option(command, choice):
                return True
            continue
        values = [value for _, value, _ in command.arguments.options if value and " " not in value]
        candidates = operands if command.program == "git" else operands + values
        if any(_matches(_plain(choice), _plain(operand)) for operand in candidates):
            return True
    return False


def _has_option(command: Command, choice: str) -> bool:
    arguments = command.arguments
    name, equals, wanted = choice.partition("=")
    for own, value, index in arguments.options:
        following = value if value is not None else "".join(command.words[index + 2 : index + 3])
        if _matches(name, own) and (not equals or _matches(wanted, following)):
            return True
        if command.words[index + 1] == choice and value in (None, choice[2:]):
            return True
    joined = not choice.startswith("--") and command.program not in WORD_OPTIONS and len(choice) > 2
    return joined and all(arguments.has(f"-{letter}") for letter in choice[1:])


def _plain(path: str) -> str:
    return path.removeprefix("./").removesuffix("/") or path[:1]


def _matches(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    position = len(first)
    for part in middle:
        if (position := text.find(part, position)) < 0:
            return False
        position += len(part)
    return text.startswith(first) and text.endswith(last) and position <= len(text) - len(last)
