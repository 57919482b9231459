"""Names and numbers of MLIR's syntax that the reader and the printer share."""

DYNAMIC = -(2**63)
"""In a list of static values, the mark of a place that an operand fills."""

PREDICATES = {
    "arith.cmpi": ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
    "arith.cmpf": (
        *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
        *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
    ),
}
"""In the order of their numbers in generic form."""

OVERFLOW_FLAGS = ("nsw", "nuw")
FAST_MATH_FLAGS = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
"""`fast` is all of them."""
UNIT_FLAGS = {"exact": "isExact", "nneg": "nonNeg"}
"""The keyword of custom form, and the attribute of generic form."""

NAMES_BEFORE_18 = {"arith.maximumf": "arith.maxf", "arith.minimumf": "arith.minf"}
NAMES_BEFORE_17 = {
    "scf.forall": "scf.foreach_thread",
    "scf.forall.in_parallel": "scf.foreach_thread.perform_concurrently",
}
NAMES_BEFORE_21 = {"linalg.pack": "tensor.pack", "linalg.unpack": "tensor.unpack"}
CURRENT_NAMES = {
    old: new for names in (NAMES_BEFORE_17, NAMES_BEFORE_18, NAMES_BEFORE_21) for new, old in names.items()
}

IN_PARALLEL = "scf.forall.in_parallel"
TERMINATORS = ("func.return", "util.return", "scf.yield", "tensor.yield", "linalg.yield", IN_PARALLEL)
