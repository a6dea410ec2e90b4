def test_rules_shows_this_sessions_hits_and_the_problems(project, session):
    project.rule("no-force", event="bash", pattern="--force")
    project.rule("mine", pattern="x", enabled="false", folder="~/.claude")
    project.rule("bad", pattern="(")
    session.bash("git push --force")
    rows = [line.split() for line in session.slash("rules").splitlines()]
    assert ["no-force", "bash", "block", "no", "project", "on", "1"] in rows
    assert ["mine", "all", "block", "no", "personal", "off", "0"] in rows
    assert rows[-1][0] == ".claude/hookify.bad.local.md:3:"


def test_with_no_rules_both_folders_are_named(project, session):
    text = session.slash("rules")
    assert f"{project.root}/.claude" in text
    assert f"{project.home}/.claude" in text


def test_toggle(project, session):
    project.rule("r", "name: No booms", pattern="boom")
    assert "now off" in session.slash("toggle", "No booms OFF project")
    assert session.bash("boom").decision == "pass"
    assert "Usage" in session.slash("toggle", "r")


def test_arguments_stay_text(project, session):
    assert "Nothing was removed" in session.slash("cleanup", "it's; touch a $(touch b) `touch c`")
    assert "no rule is named" in session.slash("toggle", "$(touch d) off")
    assert [path.name for path in project.root.iterdir()] == [".git"]
