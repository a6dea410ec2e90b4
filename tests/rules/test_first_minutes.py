from tests.sandbox import json_lines, when


def statuses(project, *options):
    return [
        (r["status"], r["line"])
        for r in json_lines(project.run("cc-rules", "coverage", *options).stdout)
    ]


def test_coverage(project):
    lines = ["Use pnpm, not npm @enforced", "Keep modules\n  small", "Always be kind", "Never rush"]
    project.write("CLAUDE.md", "".join(f"- {line}\n" for line in lines))
    project.rule("small", "from: CLAUDE.md: Keep modules small", pattern="zzz")
    project.write("~/d/cc-enforcer-skipped.txt", "CLAUDE.md: be kind -- no rule can decide it\n")
    assert statuses(project, "--drafts", project.path("~/d")) == [
        ("enforced", 1),
        ("enforced", 2),
        ("skipped", 4),
        ("open", 5),
    ]
    project.write(
        "CLAUDE.md", "## Keep modules small\n## The map\n- Never here\n- Nor anywhere near there\n"
    )
    project.write(".claude/cc-enforcer-skipped.txt", "CLAUDE.md: ## The map -- it only describes\n")
    assert statuses(project) == [("enforced", 1), ("skipped", 3), ("skipped", 4)]
    project.path(".claude/cc-enforcer-skipped.txt").unlink()
    project.write("CLAUDE.md", "")
    assert statuses(project) == [("stale", 1)]
    assert "Keep modules small" in project.run("cc-rules", "check").stdout


def test_init_writes_only_when_told_to_and_only_what_is_new(project):
    project.write("api/pyproject.toml", ""), project.write("CLAUDE.md", "- Never edit `dist/`\n")
    proposed = project.run("cc-rules", "init").stdout
    assert ("pack python" in proposed, "pack javascript" in proposed) == (True, False)
    assert not project.path(".claude").exists()
    project.run("cc-rules", "init", "--yes")
    assert statuses(project) == [("enforced", 1)]
    assert project.run("cc-rules", "init", "--yes").stdout.startswith("Nothing to add.")


def test_trust_holds_for_a_command_as_it_stood(project, session):
    project.rule("r", when("content shell_check ! grep BAD"), event="file")
    assert session.write("a", "BAD").decision == "pass"
    assert "! grep BAD" in project.run("cc-rules", "trust").stdout
    assert project.run("cc-rules", "check").returncode == 1
    project.run("cc-rules", "trust", "--yes")
    assert session.write("a", "BAD").decision == "block"
    project.rule("r", when("content shell_check touch ran"), event="file")
    assert (session.write("a").decision, project.path("ran").exists()) == ("pass", False)
    assert "cc-rules trust" in project.run("cc-rules", "check").stdout


def test_an_example_keeps_its_tabs(project):
    examples = (
        "examples:\n  hit:\n    - path: Makefile\n      text: |\n        a:\n        \tcc a.c"
    )
    project.rule("r", examples, event="file", pattern=r"\n\tcc")
    assert project.run("cc-match", "--examples").returncode == 0


def test_imports_in_go_get_a_hint(project):
    project.rule("r", when("file_path glob_match *.go", "imports contains fmt"), event="file")
    assert "not .go files" in project.run("cc-rules", "check").stdout
