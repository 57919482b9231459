"""Makes programs from a user's own test inputs, each a step or a few away from one of them."""
