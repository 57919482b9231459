"""How the function of an IREE dispatch gets its inputs: push constants, bindings and its workgroup."""

DIALECTS = ("hal", "stream", "iree_codegen")
