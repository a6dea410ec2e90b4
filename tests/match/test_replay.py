from tests.sandbox import when


def test_the_summary_counts_each_rule_and_says_what_was_not_judged(project, session):
    for command in ("make a", "make a", "make b", "ls"):
        session.bash(command)
    project.rule("make", pattern="make", folder="new")
    project.rule("quiet", pattern="nothing", folder="new")
    project.rule("model", when("command equals ls", "command llm_evaluate Bad?"), folder="new")
    done = project.run("sh", "-c", "cc-log read | cc-match --rules new --summary")
    assert done.stdout.splitlines() == [
        "4 events judged",
        "make: 3 hits",
        "    make a",
        "    make b",
        "model: 0 hits, 1 not judged",
        "quiet: 0 hits",
    ]


def test_explain_shows_the_deciding_condition_and_its_text(project):
    project.rule("a", when("command contains git", "command contains push"), event="bash")
    project.rule("b", pattern="x", event="prompt")
    project.rule("c", pattern="x", enabled="false")
    done = project.run("cc-match", "--explain", "--format", "text", "--command", "git pull")
    assert done.stdout.splitlines()[:3] == [
        "a: no hit, as this condition fails",
        "    if   command contains push",
        "    saw  git pull",
    ]
    assert "b: skipped, as it covers prompt events" in done.stdout
    assert "c: skipped, as it is off" in done.stdout
