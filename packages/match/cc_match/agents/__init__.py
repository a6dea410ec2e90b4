"""How each coding agent is answered."""
