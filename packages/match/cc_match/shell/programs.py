"""What is known about particular programs. Options and names are separated by spaces."""

SHELLS = frozenset(("sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell"))
SYSTEM_FOLDERS = (
    "/usr/local/bin/",
    "/opt/homebrew/bin/",
    "/usr/bin/",
    "/usr/sbin/",
    "/bin/",
    "/sbin/",
)

# Programs that run the rest of their line unchanged: how many operands of their own come first.
WRAPPERS = {
    **dict.fromkeys(("sudo", "doas", "env", "nohup", "nice", "ionice", "time", "stdbuf"), 0),
    **dict.fromkeys(("command", "builtin", "exec", "setsid", "caffeinate", "unbuffer"), 0),
    **dict.fromkeys(("chronic", "busybox", "noglob"), 0),
    **dict.fromkeys(("timeout", "gtimeout", "flock", "taskset"), 1),
}

# Programs that run the rest of their line in an environment of their own. A rule may well
# prescribe one of these, so only `runs` looks into them.
RUNNERS = frozenset(
    (
        *("uv run", "uv tool run", "uvx", "pipx run", "poetry run", "pipenv run", "pdm run"),
        *("hatch run", "rye run", "pixi run", "conda run", "mamba run", "micromamba run"),
        *("npx", "pnpx", "bunx", "bun x", "npm exec", "npm x", "pnpm exec", "pnpm dlx"),
        *("yarn exec", "yarn dlx", "corepack", "bundle exec", "cross-env", "dotenv", "xvfb-run"),
        *("coverage run", "mise exec", "aws-vault exec", "op run", "doppler run"),
    )
)

_UV = (
    "--with --with-requirements --with-editable -p --python --project --directory --package "
    "--group --extra --from --env-file --index --index-url --only-group --no-group --cache-dir"
)
_CONDA = "-n --name -p --prefix --cwd"
_DOCKER_COMPOSE = "-f --file -p --project-name --profile --env-file --project-directory"
_GREP = "-e --regexp -f --file -A -B -C -m --max-count --include --exclude --exclude-dir"

# The options that take a value, by program or by program and subcommand.
VALUE_OPTIONS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir",
    "doas": "-u -C",
    "env": "-u -C -S --unset --chdir --split-string",
    "nice": "-n --adjustment",
    "ionice": "-c -n",
    "time": "-f -o --format --output",
    "stdbuf": "-i -o -e",
    "exec": "-a",
    "flock": "-w -E --timeout",
    "watch": "-n --interval",
    "xargs": "-n -I -L -P -s -d -E -a -J --max-args --max-procs --delimiter --arg-file",
    "parallel": "-j --jobs -n -I",
    "su": "-c --command -s -g",
    "git": "-C -c --git-dir --work-tree --namespace --config-env",
    "git commit": "-m --message -F --file -C -c --author --date --trailer -t --fixup --squash",
    "git push": "-o --push-option --repo --receive-pack",
    "git checkout": "-b -B --orphan",
    "git switch": "-c -C --create --force-create --orphan",
    "git restore": "-s --source",
    "git clean": "-e --exclude",
    "git merge": "-m -F -s -X",
    "git tag": "-m --message -F",
    "git stash": "-m --message",
    "git log": "-S -G -n --grep --author",
    "git grep": _GREP,
    "gh": "-R --repo -t --title -b --body -F --body-file -B --base -H --head --notes -q --jq",
    "docker": "-H --host --context --config --log-level",
    "docker compose": _DOCKER_COMPOSE,
    "docker-compose": _DOCKER_COMPOSE,
    "kubectl": "-n --namespace --context --kubeconfig --cluster --user -l -o",
    "helm": "-n --namespace --kube-context --kubeconfig",
    "aws": "--profile --region --output --endpoint-url --query",
    "systemctl": "-H --host -M",
    "make": "-C -f --directory --file",
    "cargo": "--config -Z --color --manifest-path -p --package",
    "npm": "--prefix -w --workspace --registry --loglevel --cache --package -c --call",
    "npx": "-p --package -c --call",
    "pnpm": "-C --dir -F --filter --package",
    "yarn": "--cwd -p --package",
    "bun": "--cwd --filter",
    "pip": "--python --proxy --log --cache-dir --cert --timeout --retries --trusted-host "
    "--client-cert --exists-action --use-feature --use-deprecated --keyring-provider",
    "python": "-m -c -W -X",
    "uv": _UV,
    "uvx": _UV,
    "uv run": "-m --module",
    "pipx": "--spec --python",
    "poetry": "-C --directory -P --project",
    "pixi": "-e --environment",
    "coverage": "-m --source --rcfile --omit --include",
    "dotenv": "-e -f -v",
    "pytest": "-k -m -p -c -o -n",
    "sed": "-e --expression -f --file -l",
    "perl": "-e -E -M -m -I",
    "ruby": "-e -r -I",
    "awk": "-F -v -f -i",
    "jq": "-f --from-file --indent",
    "rg": f"{_GREP} -g --glob -t --type -T -r --replace",
    "head": "-n -c",
    "tail": "-n -c",
    "cut": "-d -f -c -b",
    "sort": "-o --output -k -t",
    "touch": "-d -t -r --date --reference",
    "truncate": "-s --size -r --reference",
    "shred": "-n -s",
    "install": "-m -o -g -t --mode --owner --group --target-directory",
    "rsync": "-e --exclude --include --filter --exclude-from",
    "curl": "-o --output -H --header -d --data -X --request -u -F -A -w -T -m -b -c -e -x",
    "wget": "-O --output-document -o -P",
    **dict.fromkeys(("timeout", "gtimeout"), "-s -k --signal --kill-after"),
    **dict.fromkeys(("cp", "mv", "ln"), "-t --target-directory -S"),
    **dict.fromkeys(("grep", "egrep", "fgrep"), _GREP),
    **dict.fromkeys(("conda", "mamba", "micromamba"), _CONDA),
    **dict.fromkeys(SHELLS, "-o -O --rcfile --init-file"),
}

# Short options whose value, if there is one, is joined to them: `sed -i.bak`.
JOINED_OPTIONS = {"sed": "i", "perl": "i", "ruby": "i", "git commit": "Su", "xargs": "i"}

# Programs whose options are words behind one dash, and so are never joined letters.
WORD_OPTIONS = frozenset(
    ("find", "terraform", "tofu", "go", "java", "ffmpeg", "openssl", "xcodebuild")
)

# Programs whose first operand is no subcommand.
NO_SUBCOMMANDS = frozenset(
    (
        *("rm", "cp", "mv", "ln", "cat", "ls", "touch", "mkdir", "rmdir", "tee", "chmod", "chown"),
        *("kill", "pkill", "killall", "make", "just", "mvn", "mvnw", "gradle", "gradlew", "rake"),
        *("find", "sed", "awk", "grep", "rg", "curl", "wget", "rsync", "scp", "dd", "tar"),
        *("pytest", "mypy", "eslint", "prettier", "black", "head", "tail", "echo"),
    )
)

# Commands whose next word is a subcommand too. After a program named alone, every word is.
COMMAND_GROUPS = frozenset(
    (
        *("git stash", "git remote", "git worktree", "git submodule", "git reflog"),
        *("docker compose", "docker system", "docker volume", "docker image", "docker container"),
        *("npm run", "pnpm run", "yarn run", "bun run", "uv pip", "uv tool", "claude plugin"),
        *("gh", "aws", "gcloud", "az", "prisma"),
    )
)

# Arguments that are only text: all of them, or the values of these options.
PRINTERS = frozenset(("echo", "printf", ":"))
TEXT_OPTIONS = frozenset(("--message", "--title", "--body", "--grep", "--regexp"))

# Programs that read the files named. These take a pattern or a script first.
READERS_WITH_SCRIPT = frozenset(("grep", "egrep", "fgrep", "rg", "ag", "sed", "awk", "jq", "yq"))
READERS = READERS_WITH_SCRIPT | frozenset(
    (
        *("cat", "tac", "head", "tail", "less", "more", "bat", "nl", "od", "xxd", "hexdump"),
        *("strings", "base64", "diff", "cmp", "cut", "sort", "uniq", "wc", "paste", "column"),
        *("source", ".", "cp", "scp", "rsync"),
    )
)

# Programs that change the files named: the function in cc_match.shell.files that knows how.
WRITERS = {
    **dict.fromkeys(("rm", "unlink", "rmdir", "shred", "trash"), "removes"),
    **dict.fromkeys(("cp", "install", "ln", "rsync", "mv"), "copies"),
    **dict.fromkeys(("tee", "sponge"), "tees"),
    **dict.fromkeys(("sed", "perl", "ruby", "awk"), "edits_in_place"),
    **dict.fromkeys(("curl", "wget", "sort"), "saves_output"),
    **dict.fromkeys(("touch", "truncate"), "stamps"),
    "dd": "dumps",
    "find": "finds",
    "git": "git_changes",
}

# Other names for the same program.
ALIASES = {"gsed": "sed", "gawk": "awk", "pip3": "pip", "python3": "python", "py": "python"}
