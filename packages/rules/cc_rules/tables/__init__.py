"""What we know of programs. A row is `key, key: words`, and an indented line continues it."""

import os
import re

Table = dict[str, list[str]]


def read_table(name: str) -> Table:
    with open(f"{os.path.dirname(__file__)}/{name}.txt", encoding="utf-8") as file:
        rows = re.sub(r"\n +", " ", file.read()).splitlines()
    parts = (row.partition(": ") for row in rows if row and not row.startswith("#"))
    return {key: words.split() for keys, _, words in parts for key in keys.split(", ")}
