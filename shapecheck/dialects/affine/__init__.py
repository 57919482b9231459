"""The ops that apply affine maps, and those that linearize and delinearize."""

DIALECTS = ("affine",)
