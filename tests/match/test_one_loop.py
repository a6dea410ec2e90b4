"""However a call arrives, it gets the same verdict."""

import json
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.sandbox import Session, bash, json_lines, when, write

paths = st.sampled_from([".env", "link", "a.py", "src/é.py", "'.e'nv", ".claude/settings.json"])
texts = st.sampled_from(["print(1)", "TODO", "fine", "a\nTODO"])
steps = st.one_of(
    st.sampled_from(["ls", "cd src", "git push -f", "sudo git commit -m x", "echo 'git push -f'"]),
    st.builds("echo '{}' >> {}".format, texts, paths),
    st.builds("{} {}".format, st.sampled_from(["cat", "rm", "tee", "cp a.py"]), paths),
)
calls = st.one_of(
    st.builds(str.join, st.sampled_from([" && ", "; ", " | "]), st.lists(steps, max_size=3)).map(
        bash
    ),
    st.builds(write, paths, texts),
)


@given(call=calls)
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_kept_cold_and_cc_match_agree(project, session, call):
    if len(project.sessions) == 1:
        project.rule("env", when("file_path glob_match .env"))
        project.rule("todo", event="file", action="warn", pattern="TODO")
        project.rule("print", when("file_content ast_match print($$$)"), event="file", action="ask")
        project.rule("push", when("command runs git push -f"), event="bash")
        project.rule("main", when("command runs git commit", "branch equals main"), event="bash")
        project.path("link").symlink_to(project.write(".env", ""))
        Session(project).env["CC_ENFORCER_KEEP"] = "0"
    kept, cold = project.sessions
    assert kept.fire("PreToolUse", **call) == cold.fire("PreToolUse", **call)
    stored = [json_lines(log.read_text())[-1]["hits"] for log in project.logs()]
    alone = project.run("cc-match", stdin=json.dumps(kept.payload("PreToolUse", **call)))
    assert stored == [json.loads(alone.stdout)["hits"]] * 2


def test_a_link_is_followed_for_a_shell_write(project):
    project.rule("env", when("file_path glob_match .env"), event="file")
    project.path("link").symlink_to(".env")
    assert project.hits(bash("echo a >>link"), write("link"), bash("echo a >>b")) == [
        ["env"],
        ["env"],
        [],
    ]


def test_tracked_is_read_again_for_each_payload_of_a_stream(project):
    project.rule("frozen", when("tracked equals true"), event="file")
    line = json.dumps(write(project.write("a", ""))) + "\n"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(["cc-match"], cwd=project.root, env=project.env, **pipes) as stream:
        for decision in ("pass", "block"):
            stream.stdin.write(line)
            assert json.loads(stream.stdout.readline())["decision"] == decision
            project.git("add", "a")


def test_a_sibling_worktree_has_its_own_rules_everywhere(project, session):
    project.rule("here", event="file", pattern="BAD")
    project.commit()
    project.git("worktree", "add", "../other")
    project.path("../other/.claude/hookify.here.local.md").unlink()
    project.rule("there", event="file", pattern="BAD", folder="../other/.claude")
    command = "echo BAD >../other/a"
    hits = json.loads(project.run("cc-match", "--command", command).stdout)["hits"]
    assert [hit["rule"] for hit in hits] == ["there"]
    assert (
        session.bash(command).user.count('rule "')
        == session.bash(command).user.count('"there"')
        > 0
    )


def test_the_hook_does_not_judge_a_record_by_todays_disk(project, session):
    session.bash("git commit")
    project.rule("main", when("branch equals main"), event="bash")
    verdict = json_lines(project.run("sh", "-c", "cc-log read | cc-match --hook").stdout)[0]
    assert (verdict["decision"], verdict["not_judged"][0]["rule"]) == ("pass", "main")


def test_explain_gives_the_true_reason_for_a_shell_write(project):
    project.rule("env", when("file_path glob_match .env"), event="file")
    for command, why in [("echo >notes", "saw  notes"), ("rm .env", "a deletion reaches only")]:
        assert (
            why
            in project.run("cc-match", "--explain", "--format=text", "--command", command).stdout
        )


def test_a_bad_line_costs_only_itself(project):
    project.rule("r", pattern="boom")
    good = json.dumps(bash("boom"))
    stdin = "\n".join([good, "rubbish", good[:-9], good, "{}", "[]", good]) + "\n"
    for command in ("cc-match", "cc-match --hook", "cc-rules attach | cc-match --hook"):
        done = project.run("bash", "-o", "pipefail", "-c", command, stdin=stdin)
        assert (len(json_lines(done.stdout)), done.returncode) == (3, 2)
        assert (done.stderr.count("input line"), "line 2:" in done.stderr) == (4, True)
    done = project.run("cc-log", "append", stdin="rubbish\n" + done.stdout)
    assert (len(json_lines(done.stdout)), done.returncode) == (3, 2)


def test_rules_of_one_name_stay_apart(project):
    project.rule("r", event="file", pattern="a", folder="~/.claude")
    project.rule("r", event="file", pattern="a")
    project.rule("twin", "name: r", event="file", pattern="b")
    project.write("f", "a")
    assert [
        line
        for line in project.run("cc-match", "f", "--summary").stdout.split("\n")
        if "r (" in line
    ] == [
        "r (personal): 1 hit",
        "r (.claude/hookify.r.local.md:1): 1 hit",
        "r (.claude/hookify.twin.local.md:1): 0 hits",
    ]
    (run,) = json.loads(project.run("cc-match", "f", "--format", "sarif").stdout)["runs"]
    assert (
        len({result["ruleId"] for result in run["results"]})
        == len(run["tool"]["driver"]["rules"])
        == 2
    )


@pytest.mark.parametrize("pattern", ["print($$$)", "\n      kind: call"])
def test_without_ast_grep_a_rule_that_needs_it_says_so(project, session, pattern):
    project.env["PYTHONPATH"] = str(
        project.write("~/lib/ast_grep_py.py", "raise ImportError").parent
    )
    project.rule("code", when(f"file_content ast_match {pattern}"), event="file")
    project.rule("text", event="file", pattern="BAD")
    outcome = session.write("a.py", "print(1)")
    assert (outcome.decision, "ast-grep-py is not installed" in outcome.user) == ("pass", True)
    assert session.write("a.py", "BAD").decision == "block"
