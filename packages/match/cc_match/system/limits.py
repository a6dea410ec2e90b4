"""The limits on one call, and the ways in which a check ends without an answer."""

CALL_SECONDS = 15.0  # for all checks together; the hook script gives up at 18
REGEX_SECONDS = 1.0  # of CPU time, for each million characters or part of it
PARSE_SECONDS = 5.0  # for one parse or search of a syntax tree
GIT_SECONDS = 10.0
GATE_GIT_SECONDS = 300.0  # where nobody waits for a reply
SHELL_CHECK_SECONDS = 10.0
CODE_CHARACTERS = 2_000_000
FILE_BYTES = 20_000_000
TRANSCRIPT_BYTES = 500_000_000
TRANSCRIPT_PART = 3_000_000  # characters that are searched at once
MODEL_CHARACTERS = 100_000
SHELL_CHARACTERS = 100_000  # heredoc bodies aside
SHELL_COMMANDS = 5_000
SHELL_DEPTH = 60
FILES_PER_WORD = 2_000  # that one glob or folder in a command stands for
HITS_PER_RULE = 1000  # on one event
MATCHED_CHARACTERS = 200


class CheckFailed(Exception):
    """The check could not finish. A block or ask rule then stops the call."""


class NotJudged(Exception):
    """What the check needs is not there to ask, as in a replay."""


class StandsAside(Exception):
    """The check has no meaning here, as for a language with no grammar. Its condition fails."""


class StandsDown(NotJudged):
    """Not judged where the user counts on the rule, and so is told the cause and the fix."""

    def __init__(self, needs: str, cause: str, fix: str) -> None:
        super().__init__(needs)
        self.cause, self.fix = cause, fix
