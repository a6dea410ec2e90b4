# Tests a hook's payload against $rules[0], and prints the reply. Written by `cc-rules export`.

def event:
  if .hook_event_name == "UserPromptSubmit" then "prompt"
  elif .tool_name | IN("Bash", "Monitor", "PowerShell") then "bash"
  elif .tool_name | IN("Write", "Edit", "MultiEdit", "NotebookEdit") then "file"
  elif .tool_name | IN("Read", "Grep", "Glob") then "read"
  else "other" end;

def normal_path:
  reduce (split("/")[] | select(. != "" and . != ".")) as $name
    ([]; if $name == ".." then .[:-1] else . + [$name] end)
  | "/" + join("/");

def root: env.CLAUDE_PROJECT_DIR // .cwd | normal_path + "/";

def absolute_path:
  (.tool_input | .file_path // .notebook_path // .path // "") as $path
  | if $path | startswith("/") then $path else "\(.cwd)/\($path)" end
  | normal_path;

# The simple commands of a command line, less here-documents, comments and quoted sentences.
def steps:
  gsub("<<-? *['\"]?(?<word>\\w+)['\"]?(?<rest>[^\n]*)\n(?:[^\n]*\n)*?\\s*\\k<word>(?=\n|$)"; .rest)
  | gsub("\\\\\n"; " ")
  | gsub("(?<quoted>'[^']*'|\"(?:[^\"\\\\]|\\\\.)*\")";
      .quoted | if test("[\\s;&|()]") then "TEXT" else .[1:-1] end)
  | splits("(?:^|\\s)#[^\n]*|[;&|()`\n]");

# Every text that a field has for this call.
def texts($field):
  event as $event
  | root as $root
  | if $field == "user_prompt" then .prompt
    elif $field == "command" then select($event == "bash") | .tool_input.command
    elif $field == "steps" then select($event == "bash") | .tool_input.command | strings | steps
    elif $event | IN("file", "read") | not then empty
    elif $field == "file_path" then absolute_path | ., ltrimstr($root)
    elif $field == "project_path" then absolute_path | ltrimstr($root)
    elif $event == "read" then empty
    elif $field == "old_text" then .tool_input | (.edits // [.])[] | .old_string // ""
    else .tool_input | (.edits // [.])[] | .content // .new_string // .new_source end
  | strings;

# As in .gitignore, the last pattern that matches decides.
def matches($patterns):
  . as $text
  | [$patterns[] | select(.regex as $regex | $text | test($regex))]
  | length > 0 and (last.excepts | not);

def holds($condition):
  [texts($condition.field)]
  | length > 0 and any(matches($condition.patterns)) != $condition.negated;

def hits($rule):
  . as $call
  | ($rule.event | IN("all", ($call | event)))
    and ($rule.tools == null or (.tool_name // "" | test($rule.tools)))
    and all($rule.conditions[]; . as $condition | $call | holds($condition));

def said:
  map("[cc-enforcer] "
    + {block: "Blocked by", ask: "Approval needed for", warn: "Warning from"}[.action]
    + " rule \"\(.name)\": \(.message)")
  | join("\n\n");

. as $call
| [$rules[0][] | select(. as $rule | $call | hits($rule))]
| {hookEventName: $call.hook_event_name} as $name
| if length == 0 then empty
  elif all(.action == "warn") then
    {hookSpecificOutput: ($name + {additionalContext: said}), systemMessage: said}
  elif ($call | event) == "prompt" then {decision: "block", reason: said}
  else (if any(.action == "block") then "deny" else "ask" end) as $decision
    | {hookSpecificOutput: ($name + {permissionDecision: $decision, permissionDecisionReason: said})}
  end
