"""What the static verifier of MLIR asks of each op, a file per family."""
