"""Groups of axes, as a reshape has them, at a concrete or a symbolic rank."""
