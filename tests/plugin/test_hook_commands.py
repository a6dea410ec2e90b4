"""Some agents load Claude Code plugins but drop `args`, so each hook is one command string."""

import shutil

import pytest

from tests.sandbox import HOOKS, PLUGIN, write

COMMANDS = [hook for groups in HOOKS.values() for group in groups for hook in group["hooks"]]


@pytest.mark.parametrize("hook", COMMANDS, ids=lambda hook: hook["command"].rpartition("/")[2])
def test_no_hook_runs_its_input(project, session, hook):
    assert "args" not in hook
    stdin = '{"tool_name": "Write", "tool_input": {"content": "$(touch ran)"}}\ntouch ran\n'
    env = session.env | {"CLAUDE_PLUGIN_ROOT": str(PLUGIN)}
    project.run("sh", "-c", hook["command"], stdin=stdin, env=env)
    assert not project.path("ran").exists()


def test_the_plugin_may_lie_in_a_folder_with_a_space(project, session, tmp_path):
    session.plugin = shutil.copytree(PLUGIN, tmp_path / "my plugins/it's here", symlinks=True)
    project.rule("r", pattern="boom")
    assert "Message of r." in session.fire("PreToolUse", **write("a", "boom")).claude
