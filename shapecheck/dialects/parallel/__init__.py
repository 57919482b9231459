"""Loops over buffers whose iterations may run at once."""

DIALECTS = ("scf.parallel", "scf.reduce", "scf.reduce.return")
