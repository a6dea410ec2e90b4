from cc_rules.packs import PACKS


def test_every_rule_of_every_pack_is_valid_and_its_examples_hold(project):
    listed = project.run("cc-rules", "packs").stdout
    written = project.run("cc-rules", "add", *PACKS).stdout.splitlines()
    assert len(written) == listed.count("\n    ") >= 25
    checked = project.run("cc-rules", "check")
    assert (checked.returncode, checked.stdout) == (0, "")
    done = project.run("cc-match", "--examples", "--strict")
    assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stdout


def test_add_overwrites_nothing_and_refuses_an_unknown_pack_whole(project):
    mine = project.write("~/.claude/hookify.no-force-push.local.md", "mine")
    assert "kept" in project.run("cc-rules", "add", "git-safety", "--personal").stdout
    assert mine.read_text() == "mine"
    done = project.run("cc-rules", "add", "python", "secret")
    assert (done.returncode, project.path(".claude").exists()) == (2, False)
    assert 'did you mean "secrets"?' in done.stderr


def test_the_gate_lets_a_person_change_tests_and_lock_files(project, session):
    project.run("cc-rules", "add", "tests", "generated")
    project.write("test_a.py", "a")
    project.commit()
    assert session.write("test_a.py").decision == session.write("uv.lock").decision == "block"
    project.write("test_a.py", "b")
    project.write("uv.lock", "b")
    assert project.run("cc-match", "--diff", "HEAD").returncode == 0


def test_claude_is_told_why_a_test_run_did_not_count(project, session):
    project.run("cc-rules", "add", "tests")
    session.write("a.py")
    session.bash("uv run pytest -q 2>&1 | tail -5")
    assert "hidden by a pipe" in session.bash("git commit -m a").claude
