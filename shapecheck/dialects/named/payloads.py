"""The loops and bodies that linalg's named ops stand for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.arith.signatures import SIGNATURES, conversion
from shapecheck.dialects.arith.syntax import build_arithmetic
from shapecheck.mlir.floats import FORMATS, WIDTHS
from shapecheck.mlir.reading.numbers import encode
from shapecheck.mlir.reading.statement import NotModelled, Statement


def _linalg(names: str) -> list[str]:
    return [f"linalg.{name}" for name in names.split()]


ELEMENTWISE = _linalg(
    "abs ceil erf exp floor log negf reciprocal round rsqrt sqrt square tanh "
    "add sub mul div div_unsigned max min powf select elementwise elemwise_unary elemwise_binary"
)

CONTRACTIONS = {
    "linalg.dot": "k: k,k,",
    "linalg.matvec": "mk: mk,k,m",
    "linalg.vecmat": "nk: k,kn,n",
    "linalg.matmul": "mnk: mk,kn,mn",
    "linalg.matmul_unsigned": "mnk: mk,kn,mn",
    "linalg.matmul_transpose_a": "mnk: km,kn,mn",
    "linalg.matmul_transpose_b": "mnk: mk,nk,mn",
    "linalg.quantized_matmul": "mnk: mk,kn,,,mn",
    "linalg.batch_matvec": "bmk: bmk,bk,bm",
    "linalg.batch_vecmat": "bnk: bk,bkn,bn",
    "linalg.batch_matmul": "bmnk: bmk,bkn,bmn",
    "linalg.batch_matmul_transpose_a": "bmnk: bkm,bkn,bmn",
    "linalg.batch_matmul_transpose_b": "bmnk: bmk,bnk,bmn",
    "linalg.quantized_batch_matmul": "bmnk: bmk,bkn,,,bmn",
    "linalg.batch_reduce_matmul": "bmnk: bmk,bkn,mn",
    "linalg.mmt4d": "MNKmnk: MKmk,NKnk,MNmn",
    "linalg.batch_mmt4d": "bMNKmnk: bMKmk,bNKnk,bMNmn",
    "linalg.contract": "",
}
"""The loops in order, and those that index each operand unless the op has `indexing_maps`."""

WINDOWED = _linalg(
    "conv_1d conv_2d conv_3d conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d_nchw_fchw "
    "conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc "
    "conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q "
    "conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q depthwise_conv_1d_ncw_cw "
    "depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw "
    "depthwise_conv_2d_nhwc_hwc "
    "depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q "
    "depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm "
    "pooling_nchw_max pooling_nchw_sum pooling_ncw_max pooling_ncw_sum pooling_ndhwc_max pooling_ndhwc_min "
    "pooling_ndhwc_sum pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min pooling_nhwc_min_unsigned "
    "pooling_nhwc_sum pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned "
    "pooling_nwc_sum"
)
"""The convolutions and poolings, whose names spell their layouts."""

_BINARY: dict[str, tuple[str | None, ...]] = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", None),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", None),
    "max_unsigned": ("arith.maximumf", "arith.maxui", "arith.maxui", None),
    "min_unsigned": ("arith.minimumf", "arith.minui", "arith.minui", None),
    "powf": ("math.powf", None, None, None),
}
_SYNONYMS = {"max": "max_signed", "min": "min_signed", "sum": "add", "abs": "absf"}


def arity(function: str) -> int:
    return 3 if function == "select" else 2 if _SYNONYMS.get(function, function) in _BINARY else 1


def _binary_op(function: str, element: ir.ScalarType) -> str | None:
    on_floats, on_integers, on_bits, on_complex = _BINARY[function]
    if element.is_integer:
        return on_bits if element == ir.I1 else on_integers
    if element.name in WIDTHS:
        return on_floats
    return on_complex if element.name.startswith("complex<") else None


def is_multiply_add(body: ir.Block) -> bool:
    """As MLIR's verifier asks of a contraction. It looks through any pure op of one operand."""
    makers = {result: op for op in body.ops for result in op.results}

    def source(value: ir.Value) -> ir.Value:
        op = makers.get(value)
        if op is None or op.has_effects or any(op.blocks()):
            return value
        operands = list(op.used_values())
        return source(operands[0]) if len(operands) == 1 else value

    def taken_apart(value: ir.Value) -> tuple[str, set[ir.Value]]:
        op = makers.get(source(value))
        return (op.name, set(map(source, op.used_values()))) if op else ("", set())

    if len(body.arguments) != 3 or len(body.yields) != 1:
        return False
    *factors, total = body.arguments
    add, terms = taken_apart(body.yields[0])
    return total in terms and any(
        add == adds and taken_apart(term) == (multiplies, set(factors))
        for adds, multiplies in zip(_BINARY["add"], _BINARY["mul"])
        for term in terms
    )


def _float_conversion(source: ir.ScalarType, target: ir.ScalarType) -> str | None:
    """Also between the floats that have no arithmetic here."""
    if source.name not in WIDTHS or target.name not in WIDTHS or WIDTHS[source.name] == WIDTHS[target.name]:
        return None
    return "arith.extf" if WIDTHS[source.name] < WIDTHS[target.name] else "arith.truncf"


class Payload:
    """A body under construction, with an argument for each input and then for the one init."""

    def __init__(self, statement: Statement, unsigned: bool) -> None:
        *inputs, init = statement.operands
        self.inputs = [ir.Value(value.element_type, "in") for value in inputs]
        self.out = ir.Value(init.element_type, "out")
        self._location = statement.location
        self._unsigned = unsigned
        self._ops: list[ir.Op] = []

    def block(self, result: ir.Value) -> ir.Block:
        return ir.Block((*self.inputs, self.out), tuple(self._ops), (result,))

    def cast(self, value: ir.Value) -> ir.Value:
        source, target = value.element_type, self.out.element_type
        if source == target:
            return value
        name = conversion(source, target, self._unsigned) or _float_conversion(source, target)
        if name is None:
            raise NotModelled(f"it converts {source} to {target}")
        return self._emit(name, [value], target)

    def apply(self, function: str, *operands: ir.Value) -> ir.Value:
        """One of linalg's unary, binary and ternary functions."""
        function = _SYNONYMS.get(function, function)
        element = operands[-1].element_type
        name: str | None
        if function in _BINARY:
            name = _binary_op(function, element)
        elif function == "square":
            name, operands = "arith.mulf", operands * 2
        elif function == "reciprocal" and element.name in FORMATS:
            one = Constant(
                value=encode("1.0", element), results=(ir.Value(element),), location=self._location
            )
            self._ops.append(one)
            name, operands = "arith.divf", (one.result, *operands)
        else:
            name = next((n for n in (f"arith.{function}", f"math.{function}") if n in SIGNATURES), None)
        if name is None:
            raise NotModelled(f"it applies {function} to {element}")
        return self._emit(name, operands, element)

    def multiply_add(self) -> ir.Value:
        """With four inputs, the last two are the zero points of the first two."""
        factors = []
        for position in range(2):
            factor = self.cast(self.inputs[position])
            if len(self.inputs) == 4:
                factor = self.apply("sub", factor, self.cast(self.inputs[position + 2]))
            factors.append(factor)
        return self.apply("add", self.out, self.apply("mul", *factors))

    def _emit(self, name: str, operands: Sequence[ir.Value], type_: ir.ScalarType) -> ir.Value:
        statement = Statement(name, operands=list(operands), results=(ir.Value(type_),))
        op = build_arithmetic(statement)
        self._ops.append(replace(op, spelling=name, results=statement.results, location=self._location))
        return statement.result()
