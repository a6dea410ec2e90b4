# shellcheck shell=bash disable=SC2034
# Defines the four tools as commands, building their private environment on first use.
# Sourced on every hook call, so the usual way through starts no process. Works in bash 3.2.

set +o posix # which POSIXLY_CORRECT sets, and which forbids the names below
scripts=${BASH_SOURCE[0]%/*}
own_python=venv/bin/python on_windows=
[[ $OSTYPE == msys* || $OSTYPE == cygwin* ]] && own_python=venv/Scripts/python.exe on_windows=1
launch= # `exec` in a pipeline, where each tool has a subshell already

# Sets $python to an interpreter that is new enough. On failure this, like tools_ready, sets $trouble.
find_python() {
  for python in "${CC_ENFORCER_BIN:-}/python" python3 python3.{15,14,13,12,11,10} python py; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null </dev/null && return
  done
  python=$(uv python find '>=3.10' 2>/dev/null </dev/null) && return
  trouble="no Python 3.10 or later was found on PATH. Install it"
  trouble+=" (brew install python, apt install python3-venv, or from python.org) and start a new session"
  return 1
}

if [[ ${CC_ENFORCER_BIN:-} ]]; then
  bin=$CC_ENFORCER_BIN
  repair="check the tools in $bin, or unset CC_ENFORCER_BIN"
  run_tool() { PYTHONUTF8=1 $launch "$bin/$1" "${@:2}"; }
  tools_ready() { :; }
  rebuild_next_time() { :; }
  remove_old_environments() { :; }
else
  IFS= read -r -d '' manifest <"$scripts/../.claude-plugin/plugin.json"
  version=${manifest#*\"version\"*\"}
  version=${version%%\"*}
  environment=${CLAUDE_PLUGIN_DATA:-}/$version
  if [[ -z ${CLAUDE_PLUGIN_DATA:-} ]]; then # only hooks are told the folder; the mod and shells are not
    for environment in "${CLAUDE_CONFIG_DIR:-$HOME/.claude}"/plugins/data/{cc-enforcer-*,cc-enforcer-inline}/"$version"; do
      [[ -e $environment/ready ]] && break
    done
  fi
  [[ $on_windows ]] && environment=${environment//\\//}
  bin=$environment/bin
  repair="delete $environment so that it is built again"
  run_tool() { $launch "$environment/$own_python" -ISXutf8 "$environment/launch/$1" "${@:2}"; }
  rebuild_next_time() { rm -f "$environment/ready"; }
  remove_old_environments() {
    local all=("${environment%/*}"/*/)
    ((${#all[@]} < 2)) || "$environment/$own_python" -I "$scripts/build_environment.py" "$environment"
  } </dev/null >/dev/null 2>&1
  tools_ready() {
    [[ -e $environment/ready && -x $environment/$own_python ]] && return
    find_python || return
    trouble=$("$python" -IXutf8 "$scripts/build_environment.py" "$environment" 2>&1 </dev/null)
  }
fi

require_tools() {
  tools_ready && return
  echo "cc-enforcer: $trouble." >&2
  exit 2
}

cc-rules() { run_tool cc-rules "$@"; }
cc-match() { run_tool cc-match "$@"; }
cc-log() { run_tool cc-log "$@"; }
cc-cleanup() { run_tool cc-cleanup "$@"; }

# Prints its argument as a JSON string, for when there may be no Python to do it.
json_string() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  printf '"%s"' "${text//[[:cntrl:]]/ }"
}
