"""Extracting and inserting slices."""

DIALECTS = ("tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")
