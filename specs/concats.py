"""Folding and lowering `tensor.concat`. The rules cover up to three inputs."""

from _sources import CONCAT_PATTERNS, TENSOR_OPS
from _triggers import CANONICALIZE, apply_patterns

from shapecheck import Concat, Match, Tensor, Vector, all_of, build, repeat, rule, where


def match_concat(m: Match) -> Concat:
    return m.concat(*(m.tensor() for _ in range(m.choice((2, 3)))))


def inferred_shape(concat: Concat) -> Vector:
    shape = concat.inputs[0].shape
    for part in concat.inputs[1:]:
        shape = where(shape.is_static, shape, part.shape)
    return shape.put([concat.axis], sum(part.shape[concat.axis] for part in concat.inputs))


@rule("concat-of-one", upstream="SingleInputConcatOp", source=TENSOR_OPS, trigger=CANONICALIZE)
def concat_of_one(m: Match) -> None:
    """A concat of one tensor is a cast."""
    concat = m.concat(m.tensor())
    m.replace(concat, build.cast(concat.inputs[0], concat.shape))


@rule(
    "infer-concat-operands",
    upstream="InferConcatOperandTypes",
    source=TENSOR_OPS,
    trigger=CANONICALIZE,
)
def infer_concat_operands(m: Match) -> None:
    """Each of two or three inputs is cast to the static sizes that the others have."""
    concat = match_concat(m)
    axis, known = concat.axis, inferred_shape(concat)
    shapes = [(part, known.put([axis], part.shape[axis])) for part in concat.inputs]
    m.require(
        "some input gains a static size", ~all_of(part.shape.is_as_static_as(new) for part, new in shapes)
    )
    m.replace(concat, build.concat([build.cast(*each) for each in shapes], axis, shape=concat.shape))


@rule(
    "infer-concat-result",
    upstream="InferConcatResultType",
    source=TENSOR_OPS,
    trigger=CANONICALIZE,
)
def infer_concat_result(m: Match) -> None:
    """A concat of two or three inputs takes the type that they imply."""
    concat = match_concat(m)
    m.require("the result gains a static size", ~concat.shape.is_as_static_as(inferred_shape(concat)))
    m.replace(concat, build.cast(build.concat(concat.inputs, concat.axis), concat.shape))


@rule(
    "decompose-concat",
    upstream="DecomposeTensorConcatOp",
    source=CONCAT_PATTERNS,
    transform=apply_patterns("tensor.decompose_concat"),
)
def decompose_concat(m: Match) -> None:
    """A concat of two or three inputs is an insert of each into an empty tensor."""
    concat = match_concat(m)
    axis, lengths = concat.axis, [part.sizes[concat.axis] for part in concat.inputs]
    result: Tensor = build.empty(concat.inputs[0].sizes.put([axis], sum(lengths[1:], lengths[0])))
    for number, part in enumerate(concat.inputs):
        # The driver folds away an insert with a size of constant 0.
        is_empty = (part.shape == 0).any()
        if m.variant is None:
            is_empty |= (result.shape == 0).any()
        if not m.case(is_empty):
            offsets = repeat(0, concat.rank).put([axis], sum(lengths[:number]))
            result = build.insert_slice(part, result, offsets, part.sizes)
    m.replace(concat, build.cast(result, concat.shape))


decompose_concat.variant(
    "llvm-22", "Inserts into a static size of 0, inside which no offset verifies.", kind="invalid-ir"
)
