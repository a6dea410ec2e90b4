import pytest

from tests.sandbox import when


@pytest.fixture(autouse=True)
def rules(project):
    project.rule("r", event="file", pattern="BAD")
    project.rule("lock", when("file_path ends_with uv.lock"), event="file")
    project.write("old", "one\ntwo\nBAD committed\n")
    project.commit()


def test_a_scripts_lines_come_back_and_the_users_do_not(project, session):
    project.write("mine", "BAD mine\n")
    project.git("add", "mine")
    index = project.path(".git/index").read_bytes()
    session.prompt()
    session.bash(
        "./gen", effect={"mine": "BAD mine\nBAD new\n", "uv.lock": "x", "old": "BAD committed\n"}
    )
    places = [line for line in session.stop().claude.splitlines() if line.endswith("BAD")]
    assert places == ["mine:2: BAD"]
    project.write("mine", "BAD mine\n")
    assert session.stop(again=True).decision == "pass"
    assert project.path(".git/index").read_bytes() == index


def test_committing_does_not_hide_a_line(project, session):
    session.prompt()
    session.bash("./gen", effect={"new": "BAD\n"})
    project.commit()
    assert [session.stop(again=bool(n)).decision for n in range(4)] == ["block"] * 3 + ["pass"]


@pytest.mark.parametrize(
    "move", ["merge theirs", "switch theirs", "reset --soft HEAD~1", "mv old new"]
)
def test_what_git_brings_or_moves_is_not_blamed(project, session, move):
    project.write("earlier", "BAD earlier\n")
    project.commit()
    project.git("switch", "-c", "theirs")
    project.write("pulled", "BAD theirs\n")
    project.commit()
    project.git("switch", "main")
    session.prompt()
    session.bash(f"git {move}")
    project.git(*move.split())
    assert session.stop().decision == "pass"
    project.write("made", "BAD\n")
    assert session.stop().decision == "block"


def test_a_deferred_rule_waits_for_the_end_of_the_turn(project, session):
    project.rule("todo", event="file", defer="true", pattern="TODO")
    session.prompt()
    assert session.write("a", "TODO\n").decision == "pass"
    assert "a:1: TODO" in session.stop().claude


def test_an_mcp_edit_is_corrected_at_once_and_a_warning_is_not_repeated(project, session):
    project.rule("r", event="file", action="warn", pattern="BAD")
    session.prompt()
    session.call("mcp__editor__replace", {"relative_path": "old"}, effect={"old": "BAD new\n"})
    assert "old:1: BAD" in session.after.claude
    assert session.stop().user == ""


def test_git_is_not_started_when_no_rule_needs_it(project, session):
    project.write("~/bin/git", "#!/bin/sh\ntouch ~/started\n").chmod(0o755)
    session.env["PATH"] = f"{project.home}/bin:/usr/bin:/bin"
    project.run("cc-rules", "toggle", "r", "off")
    session.prompt(), session.bash("./gen"), session.stop()
    assert not project.path("~/started").exists()
    project.run("cc-rules", "toggle", "r", "on")
    session.prompt()
    assert project.path("~/started").exists()
