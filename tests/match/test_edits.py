import pytest

from cc_match.code.trees import LANGUAGES, parse_code
from tests.sandbox import bash, when, write

OLD = "def f(x):\r\n    print(x)\r\n    return x\r\n"


@pytest.mark.parametrize("finder", ["ast_match print($$$)", r"regex_match print\("])
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("return x", "return 1", None),
        ("print(x)", "print(x, 1)", None),
        ("print(x)\n    return x", "x += 1\n    print(x)", None),
        ("x", "print(1)", None),  # ambiguous, so the tool will refuse it
        ("return x", "print(x)", 3),
        ("print(x)", "print('é')\n    print(x, 1)", 2),
    ],
)
def test_only_added_findings_stop_an_edit(project, session, finder, old, new, line):
    project.rule("r", when(f"file_content {finder}"), event="file")
    project.write("a.py", OLD)
    places = session.edit("a.py", old, new).claude.splitlines()[1:]
    assert [place.split(": ")[0] for place in places] == ([f"a.py:{line}"] if line else [])


def test_what_stands_aside(project):
    project.rule("calls", when("file_content ast_match print($$$)"))
    project.rule("lacks", when("file_content not_ast_match main()"))
    project.write("binary.py", b"\0print(")
    edit = {"file_path": "binary.py", "old_string": "(", "new_string": "(1)"}
    assert project.hits(
        write("a.txt", "print(1)"),
        {"tool_name": "Edit", "tool_input": edit},
        write("a.py", "main()  # print(1)"),
        bash("echo 'print(1)' >>a.py"),
    ) == [[], [], [], ["calls", "lacks"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsx", "const a = <b>{log(1)}</b>"),
        ("a.go", "func f() {\n\tlog(1)\n}"),
        ("a.c", "void f() { log(1); }"),
        ("a.rs", "fn f() { log(1); }"),
        ("A.java", "class A { void f() { log(1); } }"),
        ("a.rb", "log(1)"),
    ],
)
def test_a_call_is_found_in_other_languages(project, name, text):
    project.rule("r", when("file_content ast_match log($$$)"))
    assert project.hits(write(name, text)) == [["r"]]


def test_ast_grep_has_every_language_listed():
    assert all(parse_code("a", language).text() == "a" for language in LANGUAGES.values())


def test_imports_across_a_boundary(project, session):
    allowed = "imports glob_match src/**, !src/*/engine/**, !src/*/shared/**"
    project.rule("r", when("file_path glob_match src/*/engine/**", allowed), event="file")
    for name in ("domain/index.ts", "domain/a.ts", "shared/a.ts", "domain/a.py", "shared/a.py"):
        project.write(f"src/shop/{name}", "")
    project.write("base.json", '{"compilerOptions": {"paths": {"@/*": ["./src/shop/*"],}}}')
    project.write("tsconfig.json", '// a note\n{"extends": "./base"}')
    crossing = {
        "ts": [
            *("import a from '../domain'", "export * from '@/domain/a'", "import '../domain/a.js'"),
            *("require('../domain/a')", "await import('../domain/new')"),
        ],
        "py": ["from ..domain.a import X", "from .. import domain", "import shop.domain.a as b"],
    }
    fine = {
        "ts": [
            "import a from '@/shared/a'",
            "import 'react'",
            "// import '../domain'",
            "f('../domain')",
        ],
        "py": ["from ..shared import a", "from shop import shared", "from . import b", "import os"],
    }
    for cases, expected in ((crossing, ["r"]), (fine, [])):
        calls = [write(f"src/shop/engine/t.{end}", text) for end in cases for text in cases[end]]
        assert project.hits(*calls) == [expected] * len(calls)
    project.write("src/shop/engine/old.ts", "import { a } from '../domain/a'\n")
    assert session.edit("src/shop/engine/old.ts", "{ a }", "{ a, b }").decision == "pass"
    refusal = session.write("src/shop/engine/old.ts", "\nimport '@/domain'").claude
    assert "src/shop/engine/old.ts:2: src/shop/domain/index.ts" in refusal
    assert refusal.endswith("may reach: src/*/engine/**, src/*/shared/**")


def test_shell_check(project, session):
    project.rule("r", when("file_content shell_check ! grep -n TODO"), folder="~/.claude")
    assert "2:TODO" in session.write("a", "\nTODO").claude
    project.write("old", "TODO")
    assert session.write("old", "TODO more").decision == "pass"
    project.rule("r", when("command shell_check no-such-program"), folder="~/.claude")
    assert "exited 127" in session.bash("ls").claude


def test_a_projects_shell_check_runs_only_when_allowed(project, session):
    project.rule("r", when("command shell_check touch ran; false"))
    assert "CC_ENFORCER_ALLOW_SHELL" in session.bash("ls").user
    assert not project.path("ran").exists()
    session.env["CC_ENFORCER_ALLOW_SHELL"] = "1"
    assert session.bash("ls").decision == "block"


def test_another_worktree_is_judged_by_its_own_rules(project, session):
    project.commit()
    project.git("worktree", "add", "../slot")
    project.path("link").symlink_to("../slot")
    project.rule("main", event="file", pattern="AAA")
    conditions = when("file_path glob_match /a.txt", "new_text contains BBB")
    project.rule("slot", conditions, folder="../slot/.claude")
    for text, decision in (("AAA", "pass"), ("BBB", "block")):
        assert session.write("../slot/a.txt", text).decision == decision
        assert session.write("link/a.txt", text).decision == decision
        assert session.bash(f"cd ../slot && echo {text} >a.txt").decision == decision
