"""What happened: a call, and the events that it amounts to."""
