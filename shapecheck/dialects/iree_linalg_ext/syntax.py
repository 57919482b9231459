"""Reads gather and im2col."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_linalg_ext.op import YIELD, GatherSlices, Im2col, MapLoad, MapStore
from shapecheck.mlir.reading.op_parser import OpParser, parses, terminators
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Statement,
    as_integers,
    as_list,
    builds,
    only,
    scalar,
    shaped,
    takes_buffers,
)
from shapecheck.mlir.vocabulary import renamed

_PADS = ("input_pad_low", "input_pad_high", "output_pad_low", "output_pad_high")

terminators(YIELD)
takes_buffers("iree_linalg_ext")
renamed("iree_linalg_ext.map_gather", MapLoad.mnemonic, 0)
renamed("iree_linalg_ext.map_scatter", MapStore.mnemonic, 0)


@parses(GatherSlices.mnemonic)
def _parse_gather(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    parser.assigned_integers("dimension_map")
    parser.operands(*parser.typed_group("ins"), *parser.typed_group("outs"))
    return parser.arrow_types()


@builds(GatherSlices.mnemonic)
def _build_gather(statement: Statement) -> ir.Op:
    if len(statement.operands) == 4:
        raise NotModelled("it has a mask")
    source, indices, output = map(shaped, statement.exactly(3))
    return GatherSlices(
        source=source, indices=indices, output=output, axes=statement.integers("dimension_map")
    )


@parses(Im2col.mnemonic)
def _parse_im2col(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor

    def assigned(name: str) -> list[ir.Value]:
        cursor.expect(name, "=")
        return parser.mixed(f"static_{name}")

    def basis() -> tuple[list[ir.Value], tuple[int, ...]]:
        return parser.mixed("basis"), parser.statement.integers("basis")

    parser.dictionary()
    parser.assigned_integers("strides")
    parser.assigned_integers("dilations")
    kernel_size = assigned("kernel_size")
    if cursor.token != "offsets":
        raise NotModelled("it is in a form from another release")
    offsets = assigned("offsets")
    cursor.expect("output_sizes", "=")
    bases = cursor.bracketed("[", basis)
    parser.add({"static_output_sizes": tuple(static for _, static in bases)})
    for name in ("batch_pos", "m_pos", "k_pos", "input_k_perm", "output_perm"):
        parser.assigned_integers(name)
    pads = [assigned(name) if cursor.token == name else [] for name in _PADS]
    padding = parser.typed_group("pad_value") if cursor.token == "pad_value" else []
    sizes = [each for dynamic, _ in bases for each in dynamic]
    parser.segments(
        parser.typed_group("ins"), parser.typed_group("outs"), kernel_size, offsets, sizes, *pads, padding
    )
    return parser.arrow_types()


@builds(Im2col.mnemonic)
def _build_im2col(statement: Statement) -> ir.Op:
    if "static_output_sizes" not in statement.attributes:
        raise NotModelled("it is in a form from another release")
    source, output, _, offsets, sizes, *dynamic_pads, padding = statement.segments(10)
    statement.skip("static_kernel_size")
    listed = as_list(statement.required("static_output_sizes"), "output_sizes")
    bases = [as_integers(each, "output_sizes") for each in listed]
    statement.attributes["output_sizes"] = tuple(size for basis in bases for size in basis)
    for name in _PADS:
        statement.attributes.setdefault(f"static_{name}", ())
    low, _, *of_output = (statement.mixed(f"static_{name}", each) for name, each in zip(_PADS, dynamic_pads))
    if any(amount != 0 for each in of_output for amount in each):
        raise NotModelled("it pads its output")
    return Im2col(
        source=shaped(only(source, "input")),
        output=shaped(only(output, "output")),
        strides=statement.integers("strides"),
        dilations=statement.integers("dilations"),
        offsets=statement.mixed("static_offsets", offsets),
        bases=statement.mixed("output_sizes", sizes),
        digit_counts=tuple(map(len, bases)),
        batch_axes=statement.integers("batch_pos"),
        image_axes=statement.integers("m_pos"),
        channel_axes=statement.integers("k_pos"),
        window_order=statement.integers("input_k_perm"),
        output_order=statement.integers("output_perm"),
        low_padding=low,
        padding=next(map(scalar, padding), None),
    )
