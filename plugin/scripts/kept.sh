# shellcheck shell=bash disable=SC2034,SC2154
# The hook's side of the kept pipeline, which keeper.py describes. It is only a faster way to the
# same reply: on any doubt these functions fail, and the hook runs the pipeline by itself.

session=${CLAUDE_CODE_SESSION_ID:-}
pipes=${CC_ENFORCER_HOME:-$HOME/.cc-enforcer}/pipes/$session

# All that the tools take from their environment. A pipeline started with other values is replaced.
setting="$scripts|$bin|$HOME|$PATH|${TMPDIR:-}|${CLAUDE_PID:-}|${CLAUDE_PROJECT_DIR:-}"
setting+="|${CLAUDE_CONFIG_DIR:-}|${CLAUDE_PLUGIN_DATA:-}"
setting+="|${CC_ENFORCER_ALLOW_SHELL:-}|${CC_ENFORCER_MODEL:-}"

# On failure this, like is_kept, sets $why_cold.
may_keep() {
  if [[ ${CC_ENFORCER_KEEP:-} == 0 ]]; then
    why_cold="CC_ENFORCER_KEEP is 0"
  elif [[ $on_windows ]]; then
    why_cold="Windows has no named pipes that bash and Python can share"
  elif [[ -z $session || $session == *[!A-Za-z0-9_-]* ]]; then
    why_cold="there is no session id"
  elif [[ $pipes != /* || $bin != /* || $scripts != /* || ${CLAUDE_CONFIG_DIR:-/} != /* ]]; then
    why_cold="the folder of the logs, the tools, the plugin or the settings is a relative path"
  elif [[ -L $pipes || (-e $pipes && ! -O $pipes) || (-e ${pipes%/*} && ! -O ${pipes%/*}) ]]; then
    why_cold="$pipes is a link, or belongs to someone else"
  else
    return 0
  fi
  return 1
}

is_kept() {
  may_keep || return
  why_cold="no pipeline is running for this session; the next call starts one"
  { read -r keeper <"$pipes/pid" && [[ -p $pipes/calls ]] && kill -0 "$keeper"; } 2>/dev/null
}

# Sets $reply.
ask_kept() {
  is_kept || return
  local slot
  trap '' XFSZ # past a limit on file size, fail instead of dying
  set -o noclobber
  for slot in 1 2 3 4; do
    printf '%s\0%s\0%s' $$ "$setting" "$payload" >"$pipes/call.$slot" || continue
    await_reply 3<>"$pipes/reply.$slot" 4<>"$pipes/calls"
    return
  done 2>/dev/null
  return 1
}

await_reply() {
  local line
  echo "$slot $$" >&4
  while IFS= read -r -t 2 -u 3 line; do
    case $line in
      "$$ sent "*) export CC_ENFORCER_FIRST_TRY=${line##* } ;;
      "$$ wait") ;;
      "$$ {"*) reply=${line#* } && return ;;
      *) return 1 ;;
    esac
  done
  end_kept # the keeper itself hangs, or has just died
  return 1
}

start_kept() {
  may_keep && ! is_kept || return
  python=$bin/python
  [[ ${CC_ENFORCER_BIN:-} ]] || python=$environment/$own_python
  [[ -x $python ]] || find_python || return
  (umask 077 && mkdir -p "$pipes") 2>/dev/null || return
  CC_ENFORCER_SETTING=$setting CC_ENFORCER_FIRST_TRY='' \
    "$python" -IS "$scripts/keeper.py" "$pipes" "$bin" </dev/null >/dev/null 2>&1 &
}

end_kept() {
  CC_ENFORCER_KEEP=1 may_keep && [[ -d $pipes ]] || return
  # A process id is believed only if it has just answered, or its command line is the keeper's.
  if read -r keeper <"$pipes/pid" && [[ ${CC_ENFORCER_FIRST_TRY:-} ||
    $(tr '\0' ' ' <"/proc/$keeper/cmdline" || ps -ww -o args= -p "$keeper") == *"keeper.py $pipes "* ]]; then
    kill -TERM -- "-$keeper" && kill -CONT -- "-$keeper"
    for _ in {1..40}; do
      [[ -d $pipes ]] || return
      sleep 0.01
    done
    kill -KILL -- "-$keeper"
  fi
  rm -rf "$pipes"
  rmdir "${pipes%/*}"
} 2>/dev/null
