"""Reads what a compiler prints between its passes, by the layout of the text and without parsing any op."""
