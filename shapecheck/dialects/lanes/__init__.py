"""What the vector ops are made of: `vscale`, and the reading of one value through an index map."""

DIALECTS = ("vector",)
