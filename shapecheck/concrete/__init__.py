"""A verifier and an interpreter for concrete inputs, which share no reasoning with the prover."""
