import pytest

from tests.sandbox import bash, when, write


def tool(name, **tool_input):
    return {"tool_name": name, "tool_input": tool_input}


def test_each_event_keeps_to_its_own_tools(project):
    for event in ("bash", "file", "read", "prompt", "all"):
        project.rule(event, event=event, pattern="boom")
    assert project.hits(
        bash("boom"),
        tool("Monitor", command="boom"),
        write("a", "boom"),
        tool("Edit", file_path="a", old_string="a", new_string="boom"),
        tool("MultiEdit", file_path="a", edits=[{"old_string": "a", "new_string": "boom"}]),
        tool("NotebookEdit", notebook_path="a", new_source="boom"),
        tool("Read", file_path="boom"),
        tool("Grep", pattern="x", glob="*.boom"),
        {"prompt": "boom"},
        tool("mcp__tickets__create", fields={"title": ["boom"]}),
        {"prompt": "/cc-enforcer-toggle boom off"},
        {"prompt": "<task-notification>boom"},
    ) == (
        [["all", "bash"]] * 2
        + [["all", "file"]] * 4
        + [["all", "read"]] * 2
        + [["all", "prompt"], ["all"], [], []]
    )


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ("regex_match ^MAKE\\s", "make all", "cmake all"),
        ("contains a|b", "echo a|b", "echo A|b"),
        ("equals make", "make", "make all"),
        ("starts_with make", "make all", "Make all"),
        ("ends_with all", "make all", "make all "),
    ],
)
def test_an_operator_and_its_twin(project, condition, holds, fails):
    project.rule("plain", when(f"command {condition}"))
    project.rule("twin", when(f"command not_{condition}"))
    assert project.hits(bash(holds), bash(fails), write("a")) == [["plain"], ["twin"], []]


@pytest.mark.parametrize(
    ("globs", "matched", "unmatched"),
    [
        (".env", [".env", "api/.env", "/elsewhere/.env"], [".env.example"]),
        ("src/**/*.{js,ts}, !src/gen/**", ["src/a.ts", "src/b/c.js"], ["src/gen/a.ts", "a.js"]),
        ("tmp/**", ["tmp/a"], ["/tmp/a", "x/tmp/a"]),
        ("my shop/", [], ["a"]),
        ("~/.ssh/**, /etc/**", ["~/.ssh/config", "/etc/hosts"], [".ssh/config"]),
    ],
)
def test_globs(project, globs, matched, unmatched):
    project.rule("r", when(f"file_path glob_match {globs}"))
    hits = project.hits(*map(write, matched + unmatched))
    assert hits == [["r"]] * len(matched) + [[]] * len(unmatched)


def test_a_path_is_absolute_and_relative_and_seen_through_links(project):
    project.rule("outside-src", when("file_path not_regex_match ^src/"))
    project.rule("absolute", when(f"file_path starts_with {project.root}/src"))
    project.write("src/a", "")
    project.path("link").symlink_to("src")
    hits = project.hits(write(project.root / "src/a"), write("b"), write("link/a"))
    assert hits == [["absolute"], ["outside-src"], ["absolute"]]


def test_tool_matcher_and_input_keys(project):
    project.rule("task", when("subagent_type equals auditor"), tool_matcher="Task")
    project.rule("github", tool_matcher="mcp__github__*")
    project.rule("nested", when("tool_input.options.force equals true"))
    assert project.hits(
        tool("Agent", subagent_type="auditor"),
        tool("Agent", subagent_type="writer"),
        tool("mcp__github__merge", options={"force": True}),
    ) == [["task"], [], ["github", "nested"]]


def test_case_sensitive(project):
    project.rule("r", pattern="branch -D", case_sensitive="true")
    assert project.hits(bash("git branch -D x"), bash("git branch -d x")) == [["r"], []]
