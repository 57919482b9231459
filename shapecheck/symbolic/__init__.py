"""Integer and Boolean terms, vectors over axes, and the algebra that removes nonlinearity."""
