"""Source code: its syntax trees, and where its imports lead."""
