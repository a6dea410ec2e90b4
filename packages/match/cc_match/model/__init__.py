"""A small model, for the rules that ask one."""
