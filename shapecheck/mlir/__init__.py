"""MLIR as text: reading it, printing it, and driving a real compiler."""
