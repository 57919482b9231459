"""Any op on tensors that also has a form on buffers: it reads them, does as on tensors, and writes back."""

DIALECTS = ("linalg",)
