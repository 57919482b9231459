"""Rules: the language in which they are written, loading tables of them, and deciding them."""
