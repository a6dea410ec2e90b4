"""Never use `WebSearch`."""

from cc_rules.instructions.backticks import is_tool
from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import Draft, Line, Slots, Template


def _named(slots: Slots, line: Line) -> list[Draft]:
    tools = things_in(slots["tools"])
    return [_ban(tools)] if all(map(is_tool, tools)) else []


def _ban(tools: list[str]) -> Draft:
    hit = [{"tool": tool.replace("*", "example")} for tool in tools]
    return Draft("all", [], hit, [{"prompt": tools[0]}], (f"tool_matcher: {'|'.join(tools)}",))


TEMPLATES = [
    Template(
        r"never (?:use|call|invoke|touch) <the>(?:built-in )?<tools:things>(?: tools?)?", _named
    ),
    Template(r"never (?:use|spawn|launch) sub-?agents", lambda slots, line: [_ban(["Agent"])]),
    Template(r"never (?:search the web|use web search)", lambda slots, line: [_ban(["WebSearch"])]),
]
