"""What Tapatan offers through the registry, beyond the protocol."""

from importlib.resources import files

RULES = files(__package__) / "rules.md"
