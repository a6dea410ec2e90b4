from tests.sandbox import when

RUNAWAY = "(a|aa)+$"


def test_block_ask_and_warn(project, session):
    for action in ("block", "ask", "warn"):
        project.rule(action, action=action, pattern=f"do-{action}")
        outcome = session.bash(f"do-{action}")
        assert outcome.decision == action
        assert f"Message of {action}." in outcome.claude
        assert f'"{action}"' in outcome.user


def test_every_message_arrives_strictest_first_and_within_the_limit(project, session):
    project.write(".claude/hookify.a.local.md", "---\npattern: x\n---\n" + "😀 long " * 5000)
    project.rule("b", pattern="x")
    text = session.bash("x").claude
    assert text.index("Message of b.") < text.index('rule "a"')
    assert len(text.encode("utf-16")) // 2 < 10_000


def test_a_refused_prompt_names_the_off_switch(project, session):
    project.rule("fix", event="prompt", pattern="fix")
    assert "/cc-enforcer-toggle fix off" in session.prompt("fix it").user


def test_warn_once(project, session):
    project.rule("r", action="warn", warn_once="true", pattern="make")
    assert [session.bash("make").decision for _ in range(2)] == ["warn", "pass"]


def test_a_checklist_blocks_once_a_turn(project, session):
    project.rule("r", event="stop", pattern=".*")
    for _ in range(2):
        session.prompt()
        assert [session.stop(again=again).decision for again in (False, True)] == ["block", "pass"]


def test_a_stop_rule_gives_up_after_three_and_ignores_its_own_words(project, session):
    project.rule("pytest", when("transcript not_contains pytest"), event="stop")
    session.prompt()
    stops = [session.stop(again=bool(count)) for count in range(4)]
    assert [stop.decision for stop in stops] == ["block", "block", "block", "pass"]
    assert "still not met" in stops[-1].user
    session.bash("pytest")
    assert session.stop().decision == "pass"


def test_a_stop_pattern_reads_this_turn_without_denied_calls(project, session):
    project.rule("deny", event="bash", pattern="deploy prod")
    project.rule("r", event="stop", pattern="deploy")
    session.prompt("deploy it")
    session.bash("deploy prod")
    assert session.stop().decision == "pass"
    session.bash("deploy test")
    assert session.stop().decision == "block"
    assert session.stop(again=True).decision == "pass"


def test_a_stop_warning_reaches_claude_with_the_next_prompt_only(project, session):
    project.rule("r", event="stop", action="warn", pattern="should work")
    outcome = session.stop("It should work.")
    assert (outcome.decision, "Message of r." in outcome.user) == ("pass", True)
    assert ["Message of r." in session.prompt().claude for _ in range(2)] == [True, False]


def test_a_runaway_regex_stops_the_call_only_for_a_guarding_rule(project, session):
    project.rule("guard", event="bash", action="ask", pattern=RUNAWAY)
    project.rule("advice", event="file", action="warn", pattern=RUNAWAY)
    stopped, let_go = session.bash("a" * 80 + "!"), session.write("f", "a" * 80 + "!")
    assert (stopped.decision, let_go.decision) == ("block", "pass")
    assert "ran out of CPU time" in stopped.claude
    assert '"advice" could not be checked' in let_go.user


def test_a_rule_broken_mid_session_is_reported_once(project, session):
    assert session.start().user == ""
    project.rule("bad", pattern="(")
    assert ["hookify.bad" in session.bash("ls").user for _ in range(2)] == [True, False]
    assert "hookify.bad" in session.start().user


def test_hookify_is_named_while_it_is_enabled(project, session):
    project.write("~/.claude/settings.json", '{"enabledPlugins": {"hookify@x": true}}')
    assert "/plugin disable hookify@x" in session.start().user
    project.write(".claude/settings.local.json", '{"enabledPlugins": {"hookify@x": false}}')
    assert session.start().user == ""


def test_without_a_log_rules_hold_and_stops_do_not_loop(project, session):
    project.write("~/.cc-enforcer", "a file in the way")
    project.rule("r", pattern="boom")
    outcome = session.bash("boom")
    assert (outcome.decision, "cannot write the log" in outcome.user) == ("block", True)
    assert [session.stop("boom", again).decision for again in (False, True)] == ["block", "pass"]
