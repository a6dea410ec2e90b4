"""Ten times the usual sizes, under a cap of 1 GB and 60 s. Prints the table of docs/figures.md.

.venv/bin/python -m tests.bench.stress
"""

import json
import resource
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.contenders import measure
from tests.sandbox import Project, Session, when


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def large_repository(project):
    project.rule("r", when("file_content regex_match BAD"), event="file")
    for number in range(100_000):
        project.write(f"src/{number // 100}/{number}.py", f"x = {number}\n")
    project.commit()
    session, rounds = Session(project), []
    for number in range(8):
        status = seconds(lambda: project.git("status"))
        prompt = seconds(session.prompt)
        session.bash("./gen", effect={f"src/0/{number}.py": "BAD\n"})
        rounds.append((status, prompt, seconds(session.stop)))
        assert "BAD" in session.reply["reason"]
        project.write(f"src/0/{number}.py", "fine\n")
        session.stop(again=True)
    session.end()
    status, prompt, stop = map(median, zip(*rounds[1:], strict=True))
    for name, taken in (("prompt", prompt), ("stop", stop)):
        print(f"| {name}, 100,000 files (`git status`: {status:.2f} s) | {taken:.2f} s | |")


def row(work, project, stdin, *arguments):
    taken, megabytes = measure(project, stdin, *arguments)
    print(f"| {work} | {taken:.1f} s | {megabytes:.0f} MB |")


def large_files(project):
    project.rule("text", event="file", pattern="TODO")
    project.rule("code", when("file_content ast_match eval($$$)"), event="file")
    lines = [f"let v{number} = f({number});\n" for number in range(50_000)]
    for name, text in (("long.js", "".join(lines)), ("min.js", "".join(lines).replace("\n", ""))):
        project.write(name, text)
        project.commit()
        project.write(name, text.replace("0);", "0 + 1);"))
        what = (
            "50,000 lines with 5,000 changes"
            if name == "long.js"
            else "the same, minified to 1.1 MB"
        )
        row(f"`--diff` on {what}", project, "/dev/null", "--diff", "HEAD")


def large_transcript(project):
    project.rule("r", when("transcript contains never said"), event="stop")
    line = json.dumps({"type": "user", "message": {"content": "a line of output ✅ " * 150}}) + "\n"
    for size in (20, 200):
        path = project.write("~/t.jsonl", line * (size * 1_000_000 // len(line)))
        stop = project.write(
            "~/stop", json.dumps({"hook_event_name": "Stop", "transcript_path": str(path)})
        )
        row(f"a rule on a {size} MB transcript", project, stop)


resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
print("| Work | Time | Peak memory |\n|---|---|---|")
for stress in (large_repository, large_files, large_transcript):
    with tempfile.TemporaryDirectory() as base:
        stress(Project(Path(base).resolve()))
