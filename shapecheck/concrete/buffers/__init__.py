"""For replay, a buffer is a NumPy view of the addresses of an allocation. Nothing is threaded here."""
