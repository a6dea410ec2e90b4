"""Run a slash command's script and hand its output to Claude Code.

The arguments arrive as JSON and leave as argv, so no shell ever reads them.
"""

import json
import os
import subprocess
import sys
from pathlib import Path


def main(bash: str) -> None:
    payload = json.load(sys.stdin.buffer)
    script = Path(__file__).with_name(payload["command_name"].rpartition(":")[2])
    arguments = payload.get("command_args", "").replace("\0", " ").split()
    done = subprocess.run(
        [bash, script.as_posix(), *arguments],
        env=os.environ | {"CLAUDE_CODE_SESSION_ID": payload["session_id"]},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    quiet = {"hookEventName": "UserPromptExpansion", "suppressOriginalPrompt": True}
    text = done.stdout.decode(errors="replace").rstrip()
    print(json.dumps({"decision": "block", "reason": text, "hookSpecificOutput": quiet}))


if __name__ == "__main__":
    main(sys.argv[1])  # on Windows the first `bash` on PATH is WSL's
