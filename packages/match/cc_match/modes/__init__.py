"""Where events come from: the hook, a stream, the gate, examples, the end of a turn."""
