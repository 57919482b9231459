"""Random programs whose views alias, run three ways and rewritten by a real compiler."""
