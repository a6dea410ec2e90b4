"""Keep one session's pipeline running, and pass each hook's payload through it.

The folder, which only its owner can enter, holds:

pid        this process, which leads the stages' process group
call.N     made by the hook that takes slot N: its process id, its setting and its payload
calls      a named pipe, on which that hook then writes `N PID`
reply.N    a named pipe, new for each call. Each line starts with the hook's process id. `sent TIME`
           and `wait` show that the keeper is alive; the last is the reply, or `cold`

The keeper judges nothing. On any doubt it ends, and the hooks run the pipeline by themselves.
"""

import fcntl
import json
import os
import select
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

AGENT = os.environ.get("CC_ENFORCER_AGENT", "claude")
STAGES = ["cc-rules attach", "cc-match --hook", "cc-log append --reply"]
if AGENT != "claude":  # attach cannot read its payloads, so cc-match finds the rules
    STAGES[:2] = ['cc-match --hook --agent "$CC_ENFORCER_AGENT"']
SLOTS = ("1", "2", "3", "4")
TICK_SECONDS = 0.25  # also the longest that a call waits behind a slow one
CALL_SECONDS = 18
ABANDONED_SECONDS = 5  # for a slot whose hook was killed before it said so
IDLE_SECONDS = 30 * 60


class Doubt(Exception):
    """The pipeline can no longer be trusted, or is no longer needed."""


class Pipeline:
    def __init__(self, tools: Path) -> None:
        self.tools, self.stamps = tools, self._stamps(tools)
        self.complaints, stderr = os.pipe()
        stdin, self.payloads = os.pipe()
        self.stages = []
        for stage in STAGES:
            self.replies, stdout = os.pipe()
            moves = [(os.POSIX_SPAWN_DUP2, fd, n) for n, fd in enumerate((stdin, stdout, stderr))]
            script = str(Path(__file__).with_name("tools.sh"))
            command = ["bash", "-c", f'. "$0"; launch=exec; {stage}', script]
            self.stages.append(os.posix_spawnp("bash", command, os.environ, file_actions=moves))
            os.close(stdin)
            os.close(stdout)
            stdin = self.replies
        os.set_blocking(self.payloads, False)

    def check(self) -> None:
        if os.waitpid(-1, os.WNOHANG | os.WUNTRACED)[0] or self._stamps(self.tools) != self.stamps:
            raise Doubt  # a stage has ended, stopped or been replaced

    def end(self) -> None:
        for number in (signal.SIGTERM, signal.SIGCONT, signal.SIGKILL):
            for stage in self.stages:
                with suppress(ChildProcessError):
                    if not os.waitpid(stage, os.WNOHANG)[0]:  # so the id is still our child's
                        os.kill(stage, number)
            time.sleep(0.02 if number == signal.SIGCONT else 0)
        with suppress(ChildProcessError):
            while os.wait():
                continue

    @staticmethod
    def _stamps(tools: Path) -> list[int]:
        return [os.stat(f"{tools}/{stage.split()[0]}").st_ctime_ns for stage in STAGES]


class Slot:
    def __init__(self, folder: Path, name: str) -> None:
        self.call, self.pipe = folder / f"call.{name}", folder / f"reply.{name}"
        self.descriptor = new_pipe(self.pipe)
        self.hook = b""
        self.seen_free = time.monotonic()

    def say(self, line: bytes) -> None:
        rest = b"%s %s\n" % (self.hook, line)
        while rest and select.select([], [self.descriptor], [], 1)[1]:
            rest = rest[os.write(self.descriptor, rest) :]

    def free(self, last_line: bytes) -> None:
        self.say(last_line)
        os.close(self.descriptor)
        self.descriptor, self.hook = new_pipe(self.pipe), b""
        self.call.unlink(missing_ok=True)
        self.seen_free = time.monotonic()


class Keeper:
    def __init__(self, folder: Path, pipeline: Pipeline) -> None:
        self.folder, self.pipeline = folder, pipeline
        self.slots = {name.encode(): Slot(folder, name) for name in SLOTS}
        self.calls = new_pipe(folder / "calls")
        self.waiting: list[Slot] = []
        (folder / "pid").write_text(f"{os.getpid()}\n")

    def serve(self) -> None:
        last_call = time.monotonic()
        while time.monotonic() - last_call < IDLE_SECONDS:
            if select.select([self.calls], [], [], 4 * TICK_SECONDS)[0]:
                self._listen()
            self._check()
            while self.waiting:
                slot = self.waiting.pop(0)
                slot.free(self._reply_for(slot))
                last_call = time.monotonic()

    def _listen(self) -> None:
        with suppress(BlockingIOError):
            for line in os.read(self.calls, 65536).splitlines():
                name, _, hook = line.partition(b" ")
                if not (slot := self.slots[name]).hook:
                    slot.hook = hook
                    self.waiting.append(slot)

    def _check(self) -> None:
        self.pipeline.check()
        if agent := os.environ.get("CLAUDE_PID"):
            os.kill(int(agent), 0)
        if not is_private(self.folder) or (self.folder / "pid").read_text() != f"{os.getpid()}\n":
            raise Doubt
        for slot in self.slots.values():
            if slot.hook or not slot.call.exists():
                slot.seen_free = time.monotonic()
            elif time.monotonic() - slot.seen_free > ABANDONED_SECONDS:
                slot.free(b"cold")

    def _reply_for(self, slot: Slot) -> bytes:
        hook, setting, payload = slot.call.read_bytes().split(b"\0", 2)
        if hook != slot.hook or setting != os.environb[b"CC_ENFORCER_SETTING"]:
            raise Doubt
        if not stands_alone(payload):
            return b"cold"
        pipeline, reply = self.pipeline, b""
        unsent = memoryview(payload.replace(b"\n", b" ") + b"\n")
        slot.say(b"sent %f" % time.time())
        start = time.monotonic()
        while not reply.endswith(b"\n"):
            outputs, inputs = [pipeline.replies, pipeline.complaints], [pipeline.payloads]
            readable, writable, _ = select.select(
                outputs, inputs if unsent else [], [], TICK_SECONDS
            )
            if pipeline.complaints in readable or time.monotonic() - start > CALL_SECONDS:
                raise Doubt
            if writable:
                unsent = unsent[os.write(pipeline.payloads, unsent) :]
            if readable:
                if not (part := os.read(pipeline.replies, 65536)):
                    raise Doubt
                reply += part
            elif not writable:
                self._while_slow(slot)
        if reply.count(b"\n") > 1:
            raise Doubt
        return reply.rstrip()

    def _while_slow(self, slot: Slot) -> None:
        slot.say(b"wait")
        self._listen()
        self._check()
        while self.waiting:
            self.waiting.pop().free(b"cold")


def stands_alone(payload: bytes) -> bool:
    """Whether it is one event that names its own folder, so that ours does not matter."""
    try:
        event = json.loads(payload.decode())
        is_event = ("hook_event_name" in event or AGENT != "claude") and "payload" not in event
        return is_event and (event.get("cwd") or event["workspace_roots"][0])[0] == "/"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def new_pipe(path: Path) -> int:
    path.unlink(missing_ok=True)
    os.mkfifo(path, 0o600)
    return os.open(path, os.O_RDWR | os.O_NONBLOCK)


def is_private(folder: Path) -> bool:
    status = folder.lstat()
    return (status.st_uid, status.st_mode & 0o170777) == (os.geteuid(), 0o40700)


def claim(folder: Path) -> int:
    """Lock the folder for as long as the descriptor is open, and clear what a crash left in it."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    for name in os.listdir(descriptor):
        os.unlink(name, dir_fd=descriptor)
    return descriptor


def remove(folder: Path) -> None:
    with suppress(OSError):
        os.close(claim(folder))
        folder.rmdir()
        folder.parent.rmdir()


def main(folder: Path, tools: Path) -> None:
    os.setsid()
    os.chdir("/")
    if not is_private(folder):
        return remove(folder)
    lock, keeper = claim(folder), None
    for other in folder.parent.glob("*/pid"):
        remove(other.parent)  # unless its keeper lives, and so holds the lock
    with suppress(OSError):  # so that a newer version does not remove the tools from under us
        fcntl.flock(os.open(tools.parent, os.O_RDONLY), fcntl.LOCK_SH | fcntl.LOCK_NB)
    pipeline = Pipeline(tools)
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        keeper = Keeper(folder, pipeline)
        keeper.serve()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        pipeline.end()  # first, so that nothing is logged after a hook has gone its own way
        os.close(lock)
        remove(folder)
        for slot in keeper.slots.values() if keeper else ():
            with suppress(OSError):
                slot.say(b"cold")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
