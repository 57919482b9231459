"""The C for each op, a file per family."""
