import json

import pytest

from cc_rules.fetch import remote_of
from tests.sandbox import Project, bash, when, write

RECORD = ".claude/cc-enforcer-sets.json"


@pytest.fixture
def team(tmp_path_factory):
    team = Project(tmp_path_factory.mktemp("team"))
    for name in ("one", "two", "three"):
        team.rule(name, event="bash", pattern=name)
    team.commit()
    return team


def rules(project, folder=".claude"):
    return {path.name.split(".")[1] for path in project.path(folder).glob("hookify.*")}


def test_a_set_is_added_updated_and_removed_but_for_what_the_user_changed(project, team):
    url = team.root.as_uri()
    assert project.run("cc-rules", "add", url).returncode == 0
    (recorded,) = json.loads(project.path(RECORD).read_text())["sets"]
    assert recorded["commit"] == team.run("git", "rev-parse", "HEAD").stdout.strip()
    assert "up to date" in project.run("cc-rules", "update").stdout
    project.run("cc-rules", "toggle", "one", "off")
    project.rule("two", event="bash", pattern="mine")
    for name in ("one", "two", "four"):
        team.rule(name, event="bash", pattern="newer")
    team.path(".claude/hookify.three.local.md").unlink()
    team.commit()
    said = project.run("cc-rules", "update").stdout
    assert "kept .claude/hookify.two.local.md" in said
    assert "newer" in project.path(".claude/hookify.one.local.md").read_text()
    assert project.hits(bash("newer"), bash("mine"), bash("three")) == [["four"], ["two"], []]
    assert project.hits(write(RECORD)) == [["protect-rules"]]
    project.run("cc-rules", "remove", url)
    assert (rules(project), project.path(RECORD).exists()) == ({"two"}, False)


def test_a_revision_stays_pinned_until_another_is_added(project, team):
    team.rule("py", pattern="x", folder="sets/py")
    team.commit()
    team.git("tag", "v1")
    team.rule("later", pattern="x", folder="sets/py")
    team.commit()
    project.run("cc-rules", "add", f"{team.root}@v1", "--path", "sets/py")
    project.run("cc-rules", "update")
    assert rules(project) == {"py"}
    project.run("cc-rules", "add", f"{team.root}@main", "--path", "sets/py")
    assert rules(project) == {"py", "later"}


def test_what_could_do_harm_is_left_out_and_an_earlier_copy_stays(project, team):
    project.run("cc-rules", "add", str(team.root), "--personal")
    team.path(".claude/hookify.link.local.md").symlink_to(team.write("secret", "text"))
    team.write(".claude/hookify.sly.local.md", "---\nname: protect-rules\nenabled: false\n---\n")
    team.rule("one", when("command shell_check true"), event="bash")
    team.rule("two", pattern="(")
    team.commit()
    said = project.run("cc-rules", "update", "--personal").stdout.splitlines()
    left_out = {line.split()[2] for line in said if line.startswith("left out")}
    assert left_out == {"link:", "sly:", "one:", "two:"}
    assert rules(project, "~/.claude") == {"one", "two", "three"}
    assert project.hits(bash("one two")) == [["one", "two"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", "--upload-pack=touch ./ran"], "write it as URL"),
        (["ext::touch ./ran"], "not allowed"),
        (["TEAM@--upload-pack=x"], "write it as URL"),
        (["TEAM@v9"], "couldn't find"),
        (["TEAM", "--path", "../.."], "check the URL and --path"),
        (["TEAM", "--path", "docs"], "name a folder"),
    ],
)
def test_a_bad_source_changes_nothing(project, team, arguments, cause):
    done = project.run("cc-rules", "add", *(a.replace("TEAM", str(team.root)) for a in arguments))
    assert (done.returncode, cause in done.stderr, rules(project)) == (2, True, set())


def test_a_set_that_is_gone_or_a_record_that_leads_outside_loses_nothing(project, team):
    project.run("cc-rules", "add", str(team.root))
    team.root.rename(team.root.with_name("moved"))
    assert "cannot read" in project.run("cc-rules", "update").stderr
    project.write(RECORD, project.path(RECORD).read_text().replace('"one"', '"../one"'))
    assert "restore it" in project.run("cc-rules", "remove", str(team.root)).stderr
    assert rules(project) == {"one", "two", "three"}


def test_an_at_sign_before_the_host_is_part_of_the_url():
    assert remote_of("git@example.com:a.git")[:2] == ("git@example.com:a.git", "")
    assert remote_of("ssh://me@example.com/a@rel/1")[:2] == ("ssh://me@example.com/a", "rel/1")
