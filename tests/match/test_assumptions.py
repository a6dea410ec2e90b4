"""Places where the client, git or the disk differ from what one would assume."""

import json

import pytest

from cc_match.system import deadlines
from cc_match.system.limits import CheckFailed
from cc_rules import settings
from tests.sandbox import Session, bash, when, write


def test_an_edit_takes_curly_quotes_for_straight_ones(project, session):
    project.rule("r", when("file_content contains BAD"), event="file")
    project.write("a", "x\nthe “total”\n")
    assert "a:2" in session.edit("a", '"total"', "BAD").claude


def test_a_file_pulled_in_with_an_at_sign_is_told_and_not_refused(project, session):
    project.rule("env", when("file_path glob_match .env"), event="read")
    project.write(".env", "")
    assert session.prompt("mail dev@.env").user == ""
    outcome = session.prompt("what is in @.env?")
    assert (outcome.decision, 'sends .env to the model, which rule "env"' in outcome.user) == (
        "pass",
        True,
    )


def test_a_project_reached_through_a_link(project, session):
    project.rule("r", when("file_path glob_match /src/*.py"), event="file")
    project.write("src/a.py", "")
    project.path("~/link").symlink_to(project.path("src"))
    session.cwd, session.env["CLAUDE_PROJECT_DIR"] = "~/link", str(project.path("~/link"))
    for outcome in (session.write("~/link/a.py"), session.write("src/a.py"), session.bash(">a.py")):
        assert outcome.decision == "block"


def test_a_glob_ignores_case_where_the_file_system_does(project):
    project.rule("env", when("file_path glob_match .env"), event="file")
    assert project.hits(write(".ENV")) == [[]]
    project.git("config", "core.ignoreCase", "true")
    assert project.hits(write(".ENV")) == [["env"]]


def test_a_name_like_a_glob_and_a_link_out_of_the_project(project):
    project.rule("r", event="file", pattern="BAD")
    project.commit()
    project.write("[id].js", "fine"), project.write("i.js", "BAD")
    project.path("link").symlink_to(project.write("~/outside", "BAD"))
    assert project.run("cc-match", "--diff", "HEAD", "[id].js", "link").returncode == 0


def test_a_working_tree_that_lies_apart_from_its_repository(project):
    rule = project.rule("r", event="file", pattern="BAD")
    project.write("../tree/a", "BAD")
    project.git("config", "core.worktree", str(project.root.parent / "tree"))
    project.git("add", ":/a")
    assert project.run("cc-match", "--staged", "--rules", rule).returncode == 1


def test_line_ends_that_git_converts_are_no_change(project):
    project.rule("r", event="file", pattern="BAD")
    project.git("config", "core.autocrlf", "true")
    project.write("a", "BAD\r\n")
    project.commit()
    project.write("a", "BAD\r\nBAD two\r\n")
    assert project.run("cc-match", "--diff", "HEAD").stdout.startswith("a:2: block r: BAD\n ")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(project, encoding):
    project.rule("r", event="file", pattern="BAD")
    project.write("a.ps1", "write something BAD".encode(encoding))
    assert "a.ps1 is in UTF-16; save it as UTF-8" in project.run("cc-match", ".").stderr


def test_a_commit_in_a_folder_that_the_command_makes(project):
    project.rule("r", when("staged glob_match .env"), event="bash")
    steps = "mkdir p && cd p && touch {} && git add . ../../outside && git commit"
    assert project.hits(bash(steps.format("a")), bash(steps.format(".env"))) == [[], ["r"]]


def test_no_line_of_a_report_is_a_workflow_command(project):
    project.rule("r", event="file", pattern="BAD.*")
    project.write("::error::a", "BAD ##[error]")
    assert project.run("cc-match", ".").stdout.startswith(":\\x3aerror::a:1: block r: BAD ##\\x5b")


def test_a_stale_lock_does_not_print_pass(project):
    project.rule("r", pattern="BAD")
    project.run("cc-rules", "lock")
    project.rule("r", pattern="WORSE")
    done = project.run("cc-match", "--staged")
    assert (done.returncode, "pass" in done.stdout) == (2, False)


def test_a_project_cannot_lift_protection_from_what_is_the_users(project):
    project.rule("r", pattern="boom")
    project.rule("protect-rules", enabled="false")
    own = [
        write(project.path("~/.claude/hookify.a.local.md")),
        write(".claude/settings.local.json"),
    ]
    calls = [*own, bash("cc-rules toggle a off"), write(".claude/hookify.a.local.md")]
    assert project.hits(*calls) == [["protect-rules"]] * 3 + [[]]


def test_the_hook_works_in_posix_mode(project):
    project.rule("r", pattern="boom")
    project.env["POSIXLY_CORRECT"] = "1"
    session = Session(project)
    assert [session.bash(c).decision for c in ("ls", "ls", "boom")] == ["pass", "pass", "block"]


@pytest.mark.parametrize(
    ("managed", "cause"),
    [
        ({"disableAllHooks": True}, "disableAllHooks is set"),
        ({"allowManagedHooksOnly": True}, "allowManagedHooksOnly is set"),
        ({"allowManagedHooksOnly": True, "enabledPlugins": {"cc-enforcer@m": True}}, None),
        (
            {"hooks": {"Stop": "cc-match --hook"}, "enabledPlugins": {"cc-enforcer@m": True}},
            "twice",
        ),
    ],
)
def test_managed_settings(project, monkeypatch, managed, cause):
    project.write("~/etc/managed-settings.d/a.json", json.dumps(managed))
    monkeypatch.setattr(settings, "MANAGED_FOLDER", str(project.path("~/etc")))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(project.path("~/.claude")))
    found = settings.settings_problems(str(project.root))
    assert [cause in each["cause"] for each in found] == ([True] if cause else [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- No `sudo` @enforce", 'did you mean "@enforced"'),
        ("# Rules\n\t- No `sudo` @enforced", "indented"),
        ("```sh\nmake\n\n- No `sudo` @enforced", "never closed"),
        ("```\n- No `sudo` @enforced\n```\nAsk @enrique, or see `@enforce`.", ""),
    ],
)
def test_a_tag_that_enforces_nothing(project, text, cause):
    project.write("CLAUDE.md", text)
    done = project.run("cc-rules", "check", "--strict")
    assert (done.returncode, cause in done.stdout) == (bool(cause), True)


def test_an_add_that_failed_leaves_nothing_behind(project):
    project.run("prlimit", "--fsize=0", "cc-rules", "add", "python")
    assert list(project.path(".claude").iterdir()) == []


def test_native_work_is_stopped_at_its_deadline(monkeypatch):
    monkeypatch.setattr(deadlines, "PARSE_SECONDS", 0.05)
    assert deadlines.apart("it", lambda: [1]) == [1]
    with pytest.raises(CheckFailed, match="did not finish"):
        deadlines.apart("it", lambda: sum(range(10**12)))
