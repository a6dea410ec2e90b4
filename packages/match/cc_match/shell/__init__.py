"""What a shell command would run, and which files it would touch. Nothing here runs it.

`script.parse` is the way in. What is known about particular programs stands in `programs`.
"""
