import json
import time

import pytest

from cc_match.model.questions import answers_to
from tests.sandbox import bash, when


@pytest.fixture
def fake_claude(project, monkeypatch):
    def install(script):
        path = project.write("~/bin/claude", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        project.env["PATH"] = f"{path.parent}:{project.env['PATH']}"
        monkeypatch.setenv("PATH", project.env["PATH"])

    return install


def test_a_missing_claude_stops_a_guard_and_not_a_warning(project, session):
    project.env["PATH"] = str(project.write("~/bin/bash", '#!/bin/sh\nexec /bin/bash "$@"').parent)
    project.path("~/bin/bash").chmod(0o755)
    project.rule("guard", when("command llm_evaluate Bad?"), event="bash")
    project.rule("advice", when("prompt llm_evaluate Bad?"), event="prompt", action="warn")
    assert "cannot start claude" in session.bash("ls").claude
    outcome = session.prompt()
    assert (outcome.decision, "cannot start claude" in outcome.user) == ("pass", True)


def test_long_text_is_refused_and_never_cut(project, session):
    project.rule("r", when("content llm_evaluate Bad?"), event="file")
    assert "100,000 characters" in session.write("a", "x" * 100_001).claude


def test_a_silent_model_is_a_failure(fake_claude):
    fake_claude("sleep 600")
    answers = answers_to([{"question": "Bad?", "text": "ls"}], time.monotonic() + 0.2)
    assert answers == [{"failure": "the model gave no answer in time"}]


def test_questions_run_side_by_side(project, fake_claude):
    """Each fake answers only once both have started."""
    answer = json.dumps({"structured_output": {"answer": "yes", "reason": "r"}})
    wait = "until [ $(ls ~/started | wc -l) = 2 ]; do sleep .05; done"
    fake_claude(f"mkdir -p ~/started/$$; {wait}; echo '{answer}'")
    project.rule("a", when("command llm_evaluate One?"))
    project.rule("b", when("command not_llm_evaluate Two?"))
    assert project.hits(bash("ls")) == [["a"]]


def test_it_is_invalid_on_stop(project):
    project.rule("r", when("last_message llm_evaluate Bad?"), event="stop")
    assert "does not work on stop" in project.run("cc-rules", "check").stdout
