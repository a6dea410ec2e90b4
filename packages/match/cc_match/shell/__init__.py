"""What a shell command would run, and which files it would touch. Nothing here runs it.

`script.parse` is the way in. `screen` decides first, without the parser, whether a command can
concern a rule at all. What is known about particular programs stands in `programs`.
"""
