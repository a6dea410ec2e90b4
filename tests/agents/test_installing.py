import json

import pytest

from cc_rules.agents import AGENTS

THEIRS = {"theme": "é", "hooks": {"BeforeTool": [{"hooks": [{"command": "mine"}]}], "Other": []}}


@pytest.mark.parametrize("agent", AGENTS)
def test_install_repeats_safely_names_no_local_path_and_comes_out_whole(project, agent):
    file, texts = project.path(AGENTS[agent].project_file), []
    for _ in range(2):
        assert project.run("cc-rules", "install", agent).returncode == 0
        texts.append(file.read_text())
    assert texts[0] == texts[1]
    assert str(project.home.parent) not in texts[0]
    project.run("cc-rules", "uninstall", agent)
    assert not file.exists()


def test_other_settings_stay(project):
    file = project.write("~/.gemini/settings.json", "\ufeff" + json.dumps(THEIRS))
    project.run("cc-rules", "install", "gemini", "--personal")
    assert len(json.loads(file.read_text())["hooks"]["BeforeTool"]) == 2
    project.run("cc-rules", "uninstall", "gemini", "--personal")
    assert json.loads(file.read_text()) == THEIRS


@pytest.mark.parametrize("text", ["{", "// mine\n{}", "[]", '{"hooks": {"Stop": 1}}'])
def test_settings_that_cannot_be_read_are_left_alone(project, text):
    file = project.write(".codex/hooks.json", text)
    done = project.run("cc-rules", "install", "codex")
    assert (done.returncode, "left alone" in done.stderr, file.read_text()) == (2, True, text)


def test_a_teammate_without_the_tools_is_told_why_a_call_is_refused(project):
    project.run("cc-rules", "install", "codex")
    (group,) = json.loads(project.path(".codex/hooks.json").read_text())["hooks"]["PreToolUse"]
    done = project.run("sh", "-c", group["hooks"][0]["command"], env={"PATH": "/usr/bin:/bin"})
    assert (done.returncode, "not on PATH" in done.stderr) == (2, True)
