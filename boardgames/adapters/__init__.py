"""Our games inside other people's frameworks."""
