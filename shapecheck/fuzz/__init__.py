"""Random programs, and checks of the semantics on them."""
