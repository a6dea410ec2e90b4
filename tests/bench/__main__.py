"""Time the hook beside its peers, and print the table of docs/figures.md.

.venv/bin/python -m tests.bench HOOKIFY_FOLDER
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from cc_rules.packs import PACKS
from tests.bench import workloads
from tests.bench.contenders import Field, measure
from tests.sandbox import bash, write

COMMAND = bash("git status --short && ls -la src")
SMALL_WRITE = write("src/orders.py", workloads.source_text(10_000))
CALLS = {"shell command": COMMAND, "10 KB Write": SMALL_WRITE}
COMMIT = bash("git commit -m 'Add totals'")


def race(rounds, *jobs):
    """The median milliseconds, before the call and in all, of jobs that take turns."""
    times = [[job() for job in jobs] for _ in range(rounds + 2)][2:]
    return [
        [1000 * median(part) for part in zip(*each, strict=True)]
        for each in zip(*times, strict=True)
    ]


def timing(contender, call):
    return lambda: contender.time(call)


def row(work, ours, name, other, most=None):
    verdict = "" if most is None else f"{most} × {'met' if ours / other <= most else 'MISSED'}"
    print(f"| {work} | {ours:.1f} ms | {name} {other:.1f} ms | {ours / other:.2f} × | {verdict} |")


def with_rules(contender, count=20):
    workloads.add_rules(contender.project, count)
    contender.time(bash("sudo ls"), objects=True)
    contender.time(write("a.js", "console.log(1)"), objects=True)
    return contender


def calls(field, rounds):
    ours, hookify, rulewarden = (
        with_rules(field.ours()),
        with_rules(field.hookify()),
        field.rulewarden(),
    )
    packs, many = with_rules(field.ours()), with_rules(field.ours(), 200)
    cold = with_rules(field.ours(CC_ENFORCER_KEEP="0"))
    packs.project.run("cc-rules", "add", *PACKS)
    for name, call in CALLS.items():
        contenders = (ours, hookify, packs, many, cold)
        us, them, all_packs, two_hundred, alone = race(
            rounds, *(timing(c, call) for c in contenders)
        )
        row(f"{name}, 20 rules", us[1], "Hookify", them[1], 0.2)
        row(f"{name}, 20 rules and every pack", all_packs[1], "Hookify", them[1], 0.25)
        row(f"{name}, 200 rules", two_hundred[1], "Hookify with 20", them[1], 0.3)
        row(f"{name}, 20 rules, cold, before the call", alone[0], "Hookify", them[1], 1.2)
    us, warden = race(5, timing(ours, COMMAND), timing(rulewarden, COMMAND))
    row("shell command, 20 rules", us[1], "rulewarden", warden[1])
    large = write("src/orders.py", workloads.source_text(10_000_000))
    us, them = race(max(rounds // 10, 3), timing(ours, large), timing(hookify, large))
    row("10 MB Write, 20 rules", us[1], "Hookify", them[1], 1.0)


def sizes_over(contender, count):
    sizes = []
    for number, call in enumerate(workloads.calls(count), 1):
        contender.time(call)
        sizes += [contender.megabytes()] if number in (100, count) else []
    return sizes


def long_session(field, rounds, count):
    """Returns the pipeline's megabytes, early and late, without history rules and with them."""
    plain, early, late = (with_rules(field.ours()) for _ in range(3))
    for contender in (early, late):
        workloads.add_history_rules(contender.project)
        contender.project.run("cc-rules", "add", "git-safety", "secrets", "python")
    sizes = {"20 rules": sizes_over(plain, count), "history rules too": sizes_over(late, count)}
    first, last = race(rounds, *(partial(c.time, COMMIT, objects=True) for c in (early, late)))
    row(
        f"`git commit` on history rules after {count:,} calls", last[1], "no history", first[1], 1.5
    )
    return sizes


def streams(field):
    project = with_rules(field.ours()).project
    log = project.home / "replay.jsonl"
    for count in (10_000, 100_000):
        workloads.write_log(log, project, count)
        seconds, megabytes = measure(project, log, "--summary")
        rate = f"{count / seconds:,.0f} records a second"
        print(f"| replay of {count:,} records | {seconds:.1f} s, {rate} | {megabytes:.0f} MB |")
    for number in range(10_000):
        project.write(f"src/{number // 100}/{number}.py", workloads.source_text(5_000))
    seconds, megabytes = measure(project, os.devnull, "src")
    print(f"| gate on 10,000 files of 5 KB | {seconds:.1f} s | {megabytes:.0f} MB |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("hookify", type=Path, help="plugins/hookify of anthropics/claude-code")
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--calls", type=int, default=10_000, help="in the long session")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as base:
        field = Field(Path(base).resolve(), options.hookify.resolve())
        print("| Work | cc-enforcer | Against | Ratio | Limit |\n|---|---|---|---|---|")
        calls(field, options.rounds)
        sizes = long_session(field, options.rounds, options.calls)
        print("\n| Work, with 20 rules | Time | Peak memory |\n|---|---|---|")
        for rules, (early, late) in sizes.items():
            work = f"kept, {rules}, after 100 and {options.calls:,} calls"
            print(f"| {work} | | {early:.1f}, {late:.1f} MB |")
        streams(field)


main()
