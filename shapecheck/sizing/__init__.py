"""One program's shapes, and the conditions on which it is defined, as sympy expressions."""
