import json
import shutil

import pytest

from cc_rules.packs import PACKS
from tests.sandbox import Outcome, bash, when, write

pytestmark = pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")


def exported(project, call):
    payload = {"hook_event_name": "PreToolUse", "cwd": str(project.root)} | call
    done = project.run("bash", project.path("out/enforce"), stdin=json.dumps(payload))
    assert done.stderr == ""
    return Outcome.of(json.loads(done.stdout or "{}"))


def test_two_lines_of_claude_md_export_and_block(project):
    lines = ["Never modify .env, secrets/, or *.pem files", "Never use git push --force"]
    project.write("CLAUDE.md", "".join(f"- {line} @enforced\n" for line in lines))
    assert project.run("cc-rules", "export", "out").stdout.count("approximate") == 2
    stopped = [write(path) for path in (".env", "a/../secrets/k", project.path("a/b.pem"))]
    stopped += map(bash, ["git push --force", "cd a && sudo git -C 'b c' push origin --force"])
    passed = [write("secrets.md"), *map(bash, ["git push --force-with-lease", "git push"])]
    passed += map(bash, ["echo 'a; git push --force'", "cat <<E\ngit push --force\nE"])
    decisions = [exported(project, call).decision for call in stopped + passed]
    assert decisions == ["block"] * 5 + ["pass"] * 5


def test_a_rules_text_stays_text(project):
    text = "$(touch ran) `touch ran` \\(env) \"'"
    rule = project.rule("r", when(f"user_prompt contains {json.dumps(text)}"), event="prompt")
    rule.write_text(rule.read_text() + text)
    project.rule("later", event="stop", pattern="x")
    said = project.run("cc-rules", "export", "out").stdout
    assert "exact        r\n" in said
    assert "left out     later: the stop event is not covered" in said
    assert text in exported(project, {"hook_event_name": "UserPromptSubmit", "prompt": text}).claude
    assert not project.path("ran").exists()


def test_a_folder_of_other_files_is_refused(project):
    project.rule("r", event="bash", pattern="x")
    settings = project.write(".claude/settings.json", "{}")
    assert (project.run("cc-rules", "export", ".claude").returncode, settings.read_text()) == (
        2,
        "{}",
    )


def test_exported_rules_agree_with_their_own_examples(project):
    project.run("cc-rules", "add", *PACKS)
    project.run("cc-rules", "export", "out")
    names = {rule["name"] for rule in json.loads(project.path("out/rules.json").read_text())}
    rules = json.loads(project.run("cc-rules", "parse").stdout)["rules"]
    tried, wrong = 0, []
    for rule in (rule for rule in rules if rule["name"] in names):
        for outcome, examples in rule["examples"].items():
            for example in examples:
                if "command" in example and rule["event"] != "bash":
                    continue  # a gap that the export states
                call = write(example.get("path", "example.txt"), example.get("text", ""))
                call = bash(example["command"]) if "command" in example else call
                call["tool_name"] = "Read" if rule["event"] == "read" else call["tool_name"]
                tried += 1
                if (f'"{rule["name"]}"' in exported(project, call).user) != (outcome == "hit"):
                    wrong.append((rule["name"], outcome, example))
    assert (wrong, tried > 30) == ([], True)
