"""`cf.assert`, as a condition of definedness."""

DIALECTS = ("cf",)
