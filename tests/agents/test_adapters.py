"""Recorded payloads of the other agents, through the hooks that `cc-rules install` writes."""

import json
import shutil

import pytest

from tests.sandbox import BIN, FIXTURES, PLUGIN, json_lines, when, write

RECORDED = ("codex", "gemini", "copilot", "opencode")


def recorded(project, agent, name):
    text = (FIXTURES / f"agents/{agent}.json").read_text()
    payload = json.loads(text.replace("/home/dev/shop", str(project.root)))[name]
    return json.dumps({"cwd": str(project.root)} | payload) + "\n"


def play(project, agent, *names):
    stdin = "".join(recorded(project, agent, name) for name in names)
    done = project.run("sh", "-c", f"cc-match --hook --agent {agent} | cc-log append", stdin=stdin)
    assert done.stderr == ""
    return json_lines(done.stdout)


def hit(verdict):
    return " ".join(sorted({each["rule"] for each in verdict["hits"]}))


@pytest.mark.parametrize("agent", RECORDED)
def test_each_kind_of_rule_holds_under_claude_codes_names(project, agent):
    project.write("src/cart.py", "def total(items):\n    return sum(items)\n")
    project.rule("shell", event="bash", pattern="hello", tool_matcher="Bash")
    project.rule("write", event="file", pattern="second line", tool_matcher="Write")
    project.rule("edit", when("file_content contains round("), event="file", tool_matcher="Edit")
    project.rule("mcp", when("sql contains select"), event="all", tool_matcher="mcp__db__query")
    project.rule("prompt", event="prompt", pattern="^Round")
    project.rule("stop", when("used not_equals Nothing"), event="stop")
    names = ["before_shell", "before_write", "before_edit", "before_mcp", "prompt", "stop"]
    verdicts = play(project, agent, *names)
    assert list(map(hit, verdicts)) == ["shell", "write", "edit", "mcp", "prompt", "stop"]
    assert all("Message of" in json.dumps(verdict["reply"]) for verdict in verdicts)


@pytest.mark.parametrize("agent", ["codex", "copilot", "opencode"])
def test_a_patch_is_judged_file_by_file(project, agent):
    project.write("src/old.py", "LIMIT = 1\n"), project.write("src/unused.py", "x\n")
    project.rule("rate", when("file_path ends_with tax.py", "content contains RATE"), event="file")
    project.rule(
        "mixed", when("file_path ends_with tax.py", "content contains LIMIT"), event="file"
    )
    project.rule("limit", event="file", pattern="LIMIT = 2")
    project.rule("gone", when("change equals delete"), event="file")
    project.rule("command", event="bash", pattern="RATE")
    (verdict,) = play(project, agent, "before_patch_many_files")
    assert sorted((each["rule"], each["path"]) for each in verdict["hits"]) == [
        ("gone", "src/old.py"),
        ("gone", "src/unused.py"),
        ("limit", "src/limits.py"),
        ("rate", "src/tax.py"),
    ]


@pytest.mark.parametrize("agent", ["gemini", "copilot", "opencode"])
def test_only_a_command_that_succeeded_has_run(project, agent):
    project.rule("r", event="bash", pattern="x")
    assert [v["ok"] for v in play(project, agent, "after_shell", "after_shell_failed")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("agent", ["codex", "gemini", "opencode"])
def test_an_ask_is_a_block_that_the_user_can_allow_once(project, agent):
    project.rule("r", event="bash", pattern="hello", action="ask")
    reply = json.dumps(play(project, agent, "before_shell")[0]["reply"])
    assert ('"deny"' in reply, "cc-log allow" in reply) == (True, True)
    assert project.run("cc-log", "allow").returncode == 0
    decisions = [play(project, agent, "before_shell")[0]["decision"] for _ in range(2)]
    assert decisions == ["pass", "ask"]


def test_gemini_is_warned_once_the_call_has_run(project):
    project.rule("r", event="bash", pattern="hello", action="warn")
    replies = [v["reply"] for v in play(project, "gemini", "before_shell", *["after_shell"] * 2)]
    assert ["Message of r" in json.dumps(reply) for reply in replies] == [False, True, False]


def test_cursor_is_answered_as_its_documentation_says(project):
    project.rule("r", event="bash", pattern="hello")
    call = {"tool_name": "Shell", "tool_input": {"command": "echo hello"}}
    payload = {"hook_event_name": "preToolUse", "workspace_roots": [str(project.root)], **call}
    reply = json.loads(project.run("cc-hook", "cursor", "tool", stdin=json.dumps(payload)).stdout)
    assert (reply["permission"], "Message of r" in reply["agent_message"]) == ("deny", True)


@pytest.mark.parametrize("agent", RECORDED)
def test_a_broken_pipeline_refuses_the_call(project, agent):
    project.rule("r", event="bash", pattern="x")
    env = {"CC_ENFORCER_AGENT": agent, "CC_ENFORCER_BIN": "/nowhere"}
    stdin = recorded(project, agent, "before_shell")
    done = project.run("bash", PLUGIN / "scripts/hook", "tool", stdin=stdin, env=env)
    assert '"deny"' in json.dumps(json.loads(done.stdout))


def test_the_kept_pipeline_answers_the_second_call(project):
    project.rule("r", event="bash", pattern="hello")
    shutil.copytree(PLUGIN / "scripts", project.path("~/share/cc-enforcer/scripts"))
    shutil.copytree(
        BIN,
        project.path("~/bin"),
        symlinks=True,
        ignore=lambda _, names: [name for name in names if not name.startswith(("cc-", "python"))],
    )
    script = """cc-hook gemini tool <call
        until [ -e ~/.cc-enforcer/pipes/*/pid ]; do sleep .1; done
        bash -x ~/share/cc-enforcer/scripts/hook tool <call; cc-hook gemini end <call"""
    project.write("call", recorded(project, "gemini", "before_shell"))
    tools = str(project.path("~/bin"))
    env = {
        "PATH": f"{tools}:/usr/bin:/bin",
        "CC_ENFORCER_BIN": tools,
        "CC_ENFORCER_AGENT": "gemini",
    }
    done = project.run("bash", "-c", script, env=env)
    assert [reply["decision"] for reply in json_lines(done.stdout)] == ["deny", "deny"]
    assert ("+ ask_kept\n" in done.stderr, "+ start_kept\n" in done.stderr) == (True, False)


def test_under_copilot_the_plugin_judges_only_if_no_hook_of_its_own_does(project):
    project.rule("r", event="bash", pattern="hello")
    env = {
        "COPILOT_PROJECT_DIR": str(project.root),
        "CC_ENFORCER_BIN": str(BIN),
        "CC_ENFORCER_KEEP": "0",
    }
    stdin = recorded(project, "copilot", "pascal_before_shell")
    replies = []
    for _ in range(2):
        replies.append(
            project.run("bash", PLUGIN / "scripts/hook", "tool", stdin=stdin, env=env).stdout
        )
        project.run("cc-rules", "install", "copilot")
    assert (json.loads(replies[0])["permissionDecision"], replies[1]) == ("deny", "")


def test_their_settings_are_protected(project):
    project.rule("r", pattern="boom")
    files = [".codex/hooks.json", "~/.gemini/settings.json", ".opencode/plugins/cc-enforcer.js"]
    assert project.hits(*(write(project.path(file)) for file in files)) == [["protect-rules"]] * 3
