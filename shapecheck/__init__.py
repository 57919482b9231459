"""Proves or refutes MLIR's tensor layout rewrites for all dynamic sizes."""

__version__ = "0.1.0"
