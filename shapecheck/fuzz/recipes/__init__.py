"""For each kind of op, how to add a random one that is valid and defined to a draft."""
