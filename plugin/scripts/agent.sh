# shellcheck shell=bash disable=SC2034,SC2154
# Work out which agent is calling the hook, and tell the tools what Claude Code would have told them.

agent=${CC_ENFORCER_AGENT:-claude}

# Copilot and Cursor also run Claude Code's hooks. Each call is judged once: by their own, if installed.
if [[ $agent == claude && ${COPILOT_PROJECT_DIR:-} ]]; then
  [[ -e $COPILOT_PROJECT_DIR/.github/hooks/cc-enforcer.json ||
    -e $HOME/.copilot/hooks/cc-enforcer.json ]] && exit 0
  agent=copilot
elif [[ $agent == claude && ${CURSOR_PROJECT_DIR:-} && $payload == *'"cursor_version"'* ]]; then
  grep -qs 'cc-hook cursor' {"$CURSOR_PROJECT_DIR","$HOME"}/.cursor/hooks.json && exit 0
  agent=cursor
fi
export CC_ENFORCER_AGENT=$agent

if [[ $agent != claude ]]; then
  [[ $moment == question ]] && exit 0
  unset CC_ENFORCER_QUESTIONS CLAUDE_ENV_FILE # it has no background hook, so questions are asked at once
  id='"(session_id|sessionId|sessionID|conversation_id)": ?"([^"]*)"'
  [[ ${payload:0:2000} =~ $id ]]
  export CLAUDE_CODE_SESSION_ID=${BASH_REMATCH[2]:-} CLAUDE_PID=$PPID
  [[ $agent == codex || $agent == opencode ]] && unset CLAUDE_PROJECT_DIR # that of an outer session
fi
