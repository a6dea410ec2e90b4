name: cc-enforcer
description: Judge what a pull request or a push adds by the repository's rules.
inputs:
  base:
    description: What to compare with. By default the pull request's base, or the commit before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.before || github.event.merge_group.base_sha }}
  fail-on:
    description: The mildest hit that fails the job, block, ask or warn.
    default: ask
runs:
  using: composite
  steps:
    - name: Install
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/cc-enforcer"
        "$RUNNER_TEMP/cc-enforcer/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Judge
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
          git fetch --quiet --unshallow origin "$GITHUB_SHA"
        fi
        # A new branch or a force-push has no earlier commit to compare with.
        which=(--commits 1)
        git cat-file -e "$BASE^{commit}" 2>/dev/null && which=(--diff "$BASE")
        "$RUNNER_TEMP/cc-enforcer/bin/cc-match" "${which[@]}" --fail-on "$FAIL_ON" --format github
