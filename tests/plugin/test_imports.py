"""Imports are nearly all that the hook costs, so what it may import is fixed here."""

import json
import site
import sys

import pytest

from cc_rules.packs import PACKS
from tests.sandbox import REPOSITORY, bash, when, write

ALLOWED = {"__future__", "_json", "fcntl", "zlib", "os", "time", "marshal", "errno", "gc"}
ALLOWED |= {"os.path", "posixpath", "genericpath", "stat", "_stat", "_collections_abc"}
ALLOWED |= {"encodings.utf_16", "_blake2", "_sre", "itertools"}
STAGES = [("cc_rules", "attach"), ("cc_match", "--hook"), ("cc_log", "append", "--reply")]


def imported_by_the_hook(project, payload):
    folders = [*map(str, REPOSITORY.glob("packages/*")), *site.getsitepackages()]
    stdin, modules = json.dumps(payload), set()
    for package, *arguments in STAGES:
        code = f"import sys; sys.path += {folders}; print('start', file=sys.stderr); "
        code += f"from {package}.main import main; main()"
        command = [sys.executable, "-IS", "-X", "importtime", "-c", code, *arguments]
        done = project.run(*command, stdin=stdin)
        assert done.returncode == 0, done.stderr
        lines = done.stderr.partition("start\n")[2].splitlines()
        stdin, modules = done.stdout, modules | {x.split("|")[-1].strip() for x in lines}
    return {module for module in modules if not module.startswith("cc_")}


@pytest.mark.parametrize(
    ("call", "packs"),
    [
        (bash("git status && ls -la"), PACKS),
        (bash("cd a && make 2>&1 | tail >log"), ["git-safety"]),
        (write("a.js", "xconsole.log(1)"), PACKS),
    ],
)
def test_a_harmless_call_imports_nothing_heavy(project, session, call, packs):
    project.rule("force", event="bash", pattern=r"git push .*--force")
    project.rule("log", event="file", pattern=r"\bconsole\.log\(")
    project.rule("rm", when("command runs rm -r -f"))
    project.rule("main", when("command runs git commit", "branch equals main"))
    project.run("cc-rules", "add", *packs)
    payload = session.payload("PreToolUse", **call)
    assert "yaml" in imported_by_the_hook(project, payload)
    imported_by_the_hook(project, payload)  # the first call may have come too soon to cache
    assert imported_by_the_hook(project, payload) - ALLOWED == set()
