"""For proofs, a buffer is a tensor that is threaded through the program. docs/buffers.md describes how."""
