"""Making the engine's networks from its own games."""
