"""The environment that the plugin builds for itself."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cc_rules import __version__
from tests.sandbox import PLUGIN, Session


@pytest.fixture
def new_session(project, index_env):
    def new_session():
        session = Session(project)
        session.env |= index_env | {"CC_ENFORCER_BIN": ""}
        return session

    project.rule("r", pattern="boom")
    return new_session


def enforces(session):
    return "Message of r." in session.bash("boom").claude


def test_it_is_built_once_and_again_after_damage(project, new_session):
    without_uv = [new_session(), new_session()]
    project.path("~/bin").mkdir()
    project.path("~/bin/python3").symlink_to(Path(sys.executable).resolve())
    for session in without_uv:
        session.env["PATH"] = f"{project.home}/bin:/usr/bin:/bin"
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(enforces, without_uv)) == [True, True]
    environment, session = project.home / "plugin data" / __version__, new_session()
    session.env["CC_ENFORCER_KEEP"] = "0"
    next(environment.glob("venv/lib/*/site-packages/cc_match/main.py")).write_text("def (")
    assert "could not be checked" in session.bash("boom").claude
    assert not (environment / "ready").exists()
    assert enforces(session)


def test_an_upgrade_keeps_the_session_going(project, new_session, tmp_path):
    session = new_session()
    assert enforces(session)
    session.plugin = shutil.copytree(PLUGIN, tmp_path / "newer plugin")
    manifest = session.plugin / ".claude-plugin/plugin.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": "99.0.0"}))
    package = session.plugin / "source/packages/rules/cc_rules/__init__.py"
    package.write_text(package.read_text().replace(__version__, "99.0.0"))
    assert enforces(session)
    assert (
        "99.0.0" in project.run(project.home / "plugin data/99.0.0/bin/cc-log", "--version").stdout
    )
    assert json.loads(project.run("cc-log", "hits").stdout)["hits"] == 2
    session.start()
    assert [path.name for path in project.home.glob("plugin data/*.*")] == ["99.0.0"]


def test_with_no_package_index_calls_are_denied_but_prompts_go_through(new_session):
    session = new_session()
    session.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "/dev/null", "UV_OFFLINE": "1"}
    del session.env["UV_CACHE_DIR"]
    assert "setting up the tools failed" in session.bash("boom").claude
    assert session.prompt().decision == "pass"
