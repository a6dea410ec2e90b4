"""Lines of CLAUDE.md and AGENTS.md in, ordinary rules out.

A rule must never enforce more than its line says, so a line compiles only if every word of it is
accounted for. `directives` finds the lines, `sentence` and `clauses` cut each up, `rephrasings`
brings a clause to one plain form, `fitting` finds the template in `families` that makes a draft of
it, and `explanations` vouches for the clauses that are left over. `compiler` joins these steps.
"""
