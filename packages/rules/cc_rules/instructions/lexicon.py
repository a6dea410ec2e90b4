"""What the compiler knows of programs, tools and files. Words are separated by spaces."""

# Programs whose names are no English words, and so are recognised without backticks.
BARE_PROGRAMS = (
    "git gh npm npx pnpm yarn bun bunx deno pip pip3 pipx pipenv poetry uv uvx conda cargo rustup "
    "gradle mvn dotnet composer docker docker-compose podman kubectl helm terraform pulumi gcloud "
    "sudo su rm chmod chown curl wget ssh scp rsync sed awk grep rg pkill killall apt apt-get "
    "pytest mypy ruff tox tsc eslint jest vitest prisma psql"
)
PROGRAMS = frozenset(
    f"{BARE_PROGRAMS} make just go node python python3 ruby bundle rails rake php artisan aws az "
    "brew cat cd cp mv ls find head tail kill dd echo tee touch sh bash vim nano black flake8 "
    "prettier alembic supabase vercel heroku wrangler firebase flutter swift xcodebuild".split()
)
SUBCOMMANDS = (
    "add amend apply build check checkout cherry-pick ci clean clippy commit compose create db "
    "delete deploy destroy down exec fetch fmt format i init install lint merge migrate plan pr "
    "prune publish pull push rebase remove reset restore revert rm stash sync system tag test "
    "typecheck uninstall up update upgrade"
)

# Spellings that mean the same, by program or by program and subcommand.
SYNONYMS = {
    "rm": "-r|-R|--recursive -f|--force",
    "chmod": "-R|--recursive 777|0777",
    "git push": "--force|-f --delete|-d --set-upstream|-u",
    "git add": "--all|-A --force|-f --update|-u --patch|-p",
    "git commit": "--no-verify|-n --all|-a --signoff|-s --gpg-sign|-S",
    "git clean": "--force|-f",
    "git rebase": "--interactive|-i",
    "npm": "install|i --global|-g --save-dev|-D --save-exact|-E --force|-f",
    "pnpm": "install|i --global|-g --save-dev|-D",
    "pip": "--upgrade|-U",
    "docker": "--volumes|-v --detach|-d",
    "docker-compose": "--volumes|-v --detach|-d",
    "pytest": "--quiet|-q --verbose|-v --exitfirst|-x",
}

# The command that a flag belongs to when a line names it alone.
FLAG_OWNERS = {"--no-verify": "git", "--amend": "git commit", "--hard": "git reset"}

# How a tool runs other programs. Prescribing the tool allows that.
RUNNERS = {"uv": "uv run", "poetry": "poetry run", "pdm": "pdm run", "bundle": "bundle exec"}

TOOLS = (
    "Agent AskUserQuestion Bash Edit EnterPlanMode Glob Grep Monitor MultiEdit NotebookEdit Read "
    "Skill Task TaskCreate TodoWrite WebFetch WebSearch Write"
)

LANGUAGES = {
    "python": "py pyi",
    "typescript": "ts tsx mts cts",
    "ts": "ts tsx mts cts",
    "javascript": "js jsx mjs cjs",
    "js": "js jsx mjs cjs",
    "tsx": "tsx",
    "jsx": "jsx tsx",
    "vue": "vue",
    "svelte": "svelte",
    "rust": "rs",
    "go": "go",
    "java": "java",
    "kotlin": "kt kts",
    "swift": "swift",
    "ruby": "rb",
    "php": "php",
    "c#": "cs",
    "c++": "cc cpp cxx hh hpp",
    "c": "c h",
    "dart": "dart",
    "elixir": "ex exs",
    "scala": "scala",
    "shell": "sh bash",
    "bash": "sh bash",
    "sql": "sql",
    "css": "css scss less",
    "scss": "scss",
    "html": "html",
    "markdown": "md mdx",
    "yaml": "yml yaml",
    "json": "json",
}
_NOT_CODE = ("markdown", "yaml", "json")
CODE_ENDINGS = " ".join(
    dict.fromkeys(" ".join(v for k, v in LANGUAGES.items() if k not in _NOT_CODE).split())
)
FILE_ENDINGS = frozenset(
    f"{' '.join(LANGUAGES.values())} toml lock lockb txt cfg ini conf xml csv prisma proto graphql "
    "tf tfstate tfvars sum mod pem key crt p12 db sqlite snap gradle pbxproj plist ipynb".split()
)
FOLDERS = "src lib app apps packages tests test docs dist build vendor node_modules migrations"
TEST_FILES = "tests/, test/, __tests__/, spec/, test_*.py, *_test.*, *.test.*, *.spec.*, *_spec.rb"
LOCK_FILES = "`*.lock`, `package-lock.json`, `pnpm-lock.yaml`, `go.sum`"
EMOJI = r"[\U0001F300-\U0001FAFF\u2705\u2728\u274C]"
