"""Rules on a commit, a pull request or a turn as a whole."""

import json
import sys
from pathlib import Path

import pytest
import yaml

from tests.sandbox import REPOSITORY, bash, when, write


@pytest.fixture(autouse=True)
def branch(project):
    project.write("models.py", "a = 1\n"), project.write("old.py", "old\n")
    project.rule(
        "together",
        when("changed glob_match models.py", "changed not_glob_match migrations/"),
        event="commit",
    )
    project.rule("subject", when("commit_message not_regex_match ^fix"), event="commit")
    project.rule("all", pattern="^stuff")
    project.commit()
    project.git("switch", "-c", "topic")


def test_what_an_agents_commit_would_hold(project):
    project.rule("gone", when("changed equals old.py"), event="commit")
    project.rule("line", when("diff contains TODO"), event="commit")
    project.write("models.py", "a = 1\nTODO\n")
    expected = {
        "git commit -m stuff": ["subject"],
        "git commit -am fix": ["line", "together"],
        "mkdir migrations && touch migrations/1 && git add . && git commit -m fix": ["line"],
        "git rm old.py && git commit -m fix": ["gone"],
        "echo TODO >b && git add b && git commit -m fix": ["line"],
        "git commit -am fix -m 'Waives: together -- why'": ["line", "protect-rules"],
        "git commit --help": [],
    }
    assert project.hits(*map(bash, expected)) == list(expected.values())


def test_the_git_hook_and_ci(project):
    project.write("models.py", "b = 1\n"), project.git("add", ".")
    message = project.write("~/m", "stuff\n# fix\n")
    assert project.run("cc-match", "--staged").stdout.endswith("1 block\n")
    assert project.run("cc-match", "--staged", "--message-file", message).stdout.endswith(
        "2 block\n"
    )
    project.git("commit", "-m", "stuff\n\nWaives: together -- no table changed")
    report = project.run("cc-match", "--diff", "main").stdout
    assert ('"stuff": block subject' in report, report.endswith("1 block, 1 waived\n")) == (
        True,
        True,
    )


def test_a_pull_request(project):
    project.rule("wip", event="pr", pattern="wip")
    project.rule(
        "notes", when("changed equals models.py", "pr_body not_contains Migration"), event="pr"
    )
    project.commit()
    mcp = {
        "tool_name": "mcp__github__create_pull_request",
        "tool_input": {"title": "WIP", "base": "main"},
    }
    steps = "echo b >>models.py && git commit -am fix && gh pr create -b "
    hits = project.hits(
        bash("gh pr edit 12 -t wip"), mcp, bash(f"{steps}x"), bash(f"{steps}Migration")
    )
    assert hits == [["wip"], ["wip"], ["notes", "together"], ["together"]]
    event = project.write(
        "~/event.json", json.dumps({"pull_request": {"title": "wip", "body": None}})
    )
    for options, count in (([], 1), (["--pr-title", "Done"], 0)):
        done = project.run(
            "cc-match", "--diff", "main", *options, env={"GITHUB_EVENT_PATH": str(event)}
        )
        assert done.stdout.count("block wip") == count


def test_a_stop_sees_the_turn(project, session):
    project.rule("docs", when("diff contains flag", "changed not_glob_match docs/"), event="stop")
    session.prompt()
    session.bash("./gen", effect={"models.py": "flag\n"})
    assert session.stop().decision == "block"
    session.write("docs/a.md")
    assert session.stop(again=True).decision == "pass"


def test_past_commits_are_judged_as_they_were(project):
    rule = project.rule(
        "r", "from: 'CLAUDE.md: No debugger'", event="file", pattern="debugger", folder="~/d"
    )
    for subject, files in [
        ("Early", {"a": "debugger\n"}),
        ("Say so", {"CLAUDE.md": "- No\n  debugger\n", "a": ""}),
        ("Late", {"b": "debugger\n", "c": "debugger\n"}),
        ("Move", {"b": "", "d": "x\ndebugger\n"}),
    ]:
        for name, text in files.items():
            project.write(name, text)
        project.git("add", "."), project.git("commit", "-m", subject)
    assert project.run("cc-match", "--rules", rule, "--commits", "1").returncode == 0
    lines = project.run(
        "cc-match", "--rules", rule, "--commits", "4", "--summary"
    ).stdout.splitlines()
    assert lines[:2] == ["4 commits judged", "r: 1 commit, 1 more from before its directive"]


def test_the_action_judges_a_shallow_checkout(project):
    base = project.git("rev-parse", "main").strip()
    (
        project.git("commit", "--allow-empty", "-m", "stuff"),
        project.git("commit", "--allow-empty", "-m", "fix"),
    )
    project.git("clone", "--depth", "1", f"file://{project.root}", "../ci")
    project.path("~/cc-enforcer").symlink_to(Path(sys.prefix))
    script = yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"][1]["run"]
    env = {"BASE": base, "FAIL_ON": "ask", "RUNNER_TEMP": str(project.home), "GITHUB_SHA": "topic"}
    done = project.run("bash", "-e", "-c", script, cwd="../ci", env=env)
    assert (done.returncode, done.stdout.count("::error title=subject::Commit")) == (1, 1)


def test_lengths_and_whole_ast_grep_rules(project):
    project.rule("long", when("file_content longer_than 3"), event="file")
    mapping = "\n      all:\n      - kind: call\n      - not: {has: {kind: string, stopBy: end}}"
    project.rule("call", when(f"file_content ast_match {mapping}"), event="file")
    project.write("big", "1\n" * 5)
    texts = {
        "a": "1\n" * 3,
        "b": "1\n" * 4,
        "big": "2\n" * 5,
        "a.py": "f(x)",
        "b.py": "f('x')",
        "a.go": "x",
    }
    assert project.hits(*(write(*item) for item in texts.items())) == [
        [],
        ["long"],
        [],
        ["call"],
        [],
        [],
    ]
    project.rule("call", when("file_content ast_match \n      kind: no_such_kind"), event="file")
    assert "in every language" in project.run("cc-rules", "check").stdout


def test_a_rule_anchored_at_the_end_sees_past_redirects(project):
    project.rule("bare", event="bash", pattern="^pytest$")
    commands = ["pytest 2>&1", "cd a && pytest >log 2>/dev/null", "pytest a 2>&1", "pytest '>' a"]
    assert project.hits(*map(bash, commands)) == [["bare"], ["bare"], [], []]
