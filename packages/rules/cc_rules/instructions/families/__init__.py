"""The templates, one family to a module. A clause goes to the first that builds a draft from it.

Templates see a clause after cc_rules.instructions.rephrasings: in lower case, with plain verbs,
and with every prohibition starting "never".
"""

from cc_rules.instructions.families import (
    attribution,
    banned_command,
    banned_tool,
    branch,
    code_token,
    committed_file,
    import_boundary,
    protected_path,
    required_flag,
    run_before,
    secrets,
    substitution,
)
from cc_rules.instructions.grammar import Template

# The most particular first, since "never use `x`" fits several.
_FAMILIES = (
    banned_tool,
    substitution,
    attribution,
    secrets,
    branch,
    run_before,
    required_flag,
    banned_command,
    committed_file,
    import_boundary,
    protected_path,
    code_token,
)
TEMPLATES: list[Template] = [template for family in _FAMILIES for template in family.TEMPLATES]
