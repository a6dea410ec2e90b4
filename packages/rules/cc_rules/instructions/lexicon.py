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
    "prettier alembic supabase vercel heroku wrangler firebase flutter swift xcodebuild "
    "pdm hatch rye mamba nvm corepack turbo nx lerna cmake ninja bazel gcc clang javac rustc gem "
    "pod fastlane xcrun adb tofu ansible systemctl launchctl crontab mysql sqlite3 mongosh "
    "netlify flyctl pylint isort pyright biome rubocop rspec phpunit pre-commit virtualenv perl "
    "redis-cli xargs mkdir rmdir ln tar jq lsof nohup shred mkfs vi emacs zsh egrep ack ag".split()
)
SUBCOMMANDS = (
    "add amend apply build check checkout cherry-pick ci clean clippy commit compose create db "
    "delete deploy destroy down exec fetch fmt format i init install lint merge migrate plan pr "
    "prune publish pull push rebase remove reset restore revert rm stash sync system tag test "
    "typecheck uninstall up update upgrade"
)
# Programs that are also functions or keywords in some language.
ALSO_CODE = "cat dd echo find go head kill make mkdir rmdir tail tee touch"
# What a build tool or a package manager runs, and the shell does not.
TASKS = frozenset(
    f"{SUBCOMMANDS} all assemble bench bootstrap checks codegen compile coverage debug dev dist "
    "docs drop e2e fix gen generate integration linter makemigrations migration migrations package "
    "prepare preview prod release run runserver seed serve server setup start stop tests tidy "
    "type types unit validate verify vet".split()
) - {"rm"}
_KEYWORDS = (
    "and as assert async auto await bool break case catch char class const continue def default "
    "defer del delete do double dynamic elif else enum except export extends extern final finally "
    "float fn for foreach from func function global goto if impl implements import in include "
    "instanceof int interface is lambda lateinit let long match mut namespace new nonlocal not "
    "null object or override package pass private protected pub public raise readonly require "
    "rescue return select static string struct super switch this throw throws try type typedef "
    "typeof unless unsafe unsigned use using val var void volatile when while with yield"
)
KEYWORDS = frozenset(_KEYWORDS.split())
# Packages of Python and JavaScript. Any other plain name may as well be a keyword or a function.
_LIBRARIES = (
    "aiohttp angular antd argparse arrow asyncio attrs axios babel bluebird bootstrap boto3 bs4 "
    "celery chai chalk child_process classnames click clsx commander crypto cypress dataclasses "
    "date-fns datetime dayjs django dotenv emotion enzyme express fastapi fastify flask formik fs "
    "fs-extra glob got httpx immer jasmine joi jquery keras knex lodash lodash-es logging loguru "
    "luxon matplotlib mobx mocha mock moment mongoose multiprocessing next nodemon nose numpy "
    "openai optparse os pandas pathlib pdb pendulum pg pickle playwright polars psycopg2 "
    "puppeteer pydantic pytz ramda random react redux request requests rxjs scipy selenium "
    "sequelize setuptools shutil sinon six sklearn sqlalchemy structlog styled-components "
    "subprocess superagent swr sys tailwindcss tensorflow threading torch tqdm ts-node typeorm "
    "typer typing underscore unittest urllib urllib2 urllib3 uuid vite vue vuex webpack winston "
    "yup zod zustand"
)
LIBRARIES = frozenset(_LIBRARIES.split())

# Spellings that mean the same, by program or by program and subcommand.
SYNONYMS = {
    "rm": "-r|-R|--recursive -f|--force",
    "chmod": "-R|--recursive 777|0777",
    "git push": "--force|-f|+* --delete|-d --set-upstream|-u --dry-run|-n",
    "git add": "--all|-A --force|-f --update|-u --patch|-p",
    "git commit": "--no-verify|-n --all|-a --signoff|-s --gpg-sign|-S --message|-m",
    "git clean": "--force|-f --dry-run|-n",
    "git branch": "--delete|-d --force|-f --move|-m",
    "git checkout": "--force|-f",
    "git switch": "--force|-f|--discard-changes --create|-c",
    "git restore": "--staged|-S --worktree|-W",
    "git stash": "--include-untracked|-u --all|-a",
    "git tag": "--delete|-d --force|-f",
    "git pull": "--rebase|-r",
    "git rm": "--force|-f",
    "kill": "-9|-KILL|-SIGKILL",
    "sed": "--in-place|-i",
    "curl": "--insecure|-k",
    "terraform": "-auto-approve|--auto-approve",
    "kubectl": "--all-namespaces|-A",
    "cargo": "build|b check|c test|t run|r --release|-r",
    "git rebase": "--interactive|-i",
    "npm": "install|i|add uninstall|remove|rm|un|r update|up|upgrade --global|-g --save-dev|-D "
    "--save-exact|-E --force|-f",
    "pnpm": "install|i remove|rm|uninstall|un update|up|upgrade --global|-g --save-dev|-D "
    "--recursive|-r",
    "bun": "install|i add|a remove|rm --global|-g",
    "pip": "--upgrade|-U --editable|-e --requirement|-r",
    "pip3": "--upgrade|-U --editable|-e --requirement|-r",
    "docker": "--volumes|-v --detach|-d",
    "docker system": "--all|-a --force|-f",
    "docker rm": "--force|-f",
    "docker-compose": "--volumes|-v --detach|-d",
    "pytest": "--quiet|-q --verbose|-v --exitfirst|-x",
}
# Other forms of a banned command, by how it starts. One way only, where a line may mean the
# spelling itself: a ban on `gradle build` often asks for the wrapper.
OTHER_FORMS = {
    "docker compose ": "docker-compose ",
    "docker-compose down -": "docker compose down -",
    "./gradlew ": "gradle ",
    "./mvnw ": "mvn ",
    "python3 manage.py ": "python manage.py ",
    "git branch -D": "git branch --delete --force",
    "git branch --delete --force": "git branch -D",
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
