"""Proves or refutes MLIR's tensor layout rewrites for all dynamic sizes."""
