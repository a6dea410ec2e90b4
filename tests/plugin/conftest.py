import os
import shutil
import subprocess

import pytest

from tests.plugin.driver import run_claude
from tests.sandbox import BIN, PLUGIN, REPOSITORY

CLIENTS = {
    folder.name: next(folder.glob("node_modules/@anthropic-ai/claude-code-*/claude"))
    for folder in sorted(REPOSITORY.glob(".clients/*"))
}


def pytest_generate_tests(metafunc):
    """Older clients run only the tests that are marked for them."""
    if "claude" in metafunc.fixturenames:
        versions = list(CLIENTS) or [None]
        is_for_all = metafunc.definition.get_closest_marker("every_client")
        metafunc.parametrize("claude", versions if is_for_all else versions[-1:], indirect=True)


@pytest.fixture
def claude(request):
    assert request.param, "no Claude Code in .clients; tests/run installs it"
    return CLIENTS[request.param]


@pytest.fixture
def converse(claude, project):
    """Run one headless turn of the real client with the plugin, against the stand-in."""

    def converse(*script, prompt="go", **options):
        defaults = {
            "plugin_dir": PLUGIN,
            "extra_env": {"CC_ENFORCER_BIN": str(BIN)},
            "extra_args": ["--allowedTools", "Bash,Write,Edit,Agent"],
        }
        options = defaults | options
        return run_claude(
            claude, project.root, prompt=prompt, script=script, home=project.home, **options
        )

    return converse


@pytest.fixture
def published(tmp_path):
    """The working tree as a bare git repository."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0")[:-1]
    tree, bare = tmp_path / "tree", tmp_path / "served/cc-enforcer.git"
    for name in filter(lambda name: os.path.lexists(REPOSITORY / name), names):
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, tree / name, follow_symlinks=False)
    git = ["git", "-c", "user.name=dev", "-c", "user.email=dev@example.com"]
    for step in ("init -b main", "add -A", "commit -m release"):
        subprocess.run([*git, *step.split()], cwd=tree, check=True, capture_output=True)
    subprocess.run([*git, "clone", "--bare", tree, bare], check=True, capture_output=True)
    return bare
