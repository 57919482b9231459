"""What makes `mlir-opt` perform each family of rewrites."""

CANONICALIZE = "--canonicalize"
PROPAGATE_LAYOUTS = "--test-linalg-data-layout-propagation"
SWAP_SLICE_AND_PAD = "--test-linalg-transform-patterns=test-swap-subtensor-padtensor"
SIMPLIFY_PACKS = "--test-linalg-transform-patterns=test-simplify-pack-unpack-patterns"


def apply_patterns(name: str) -> str:
    """A transform script that applies one set of patterns to every function."""
    return f"""
        %functions = transform.structured.match ops{{["func.func"]}} in %root
            : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %functions {{ transform.apply_patterns.{name} }} : !transform.any_op
    """
