"""IREE's encodings, which say how a tensor will be laid out and leave its elements alone."""

DIALECTS = ("iree_encoding", "flow")
