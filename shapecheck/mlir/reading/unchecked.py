"""What MLIR verifies although it has no bearing on a result, such as a dialect's attribute on another's op.

Where its rule is known, a breach is `Rejected`. Anything else is put in words for `Function.unchecked`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from shapecheck import ir
from shapecheck.ir.symbols import references
from shapecheck.mlir.reading.attributes import UNIT, Array, Attribute, Attributes, Number, Tagged, Unfamiliar
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.numbers import BadLiteral, UnclearLiteral, bit_width, encode
from shapecheck.mlir.reading.promises import is_data_layout
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement

MODULE = "builtin.module"

_MANUAL = "bufferization.manual_deallocation"
_ALL_KNOWN = ("bufferization.", "linalg.")
_KNOWN = (_MANUAL, "bufferization.escape", "linalg.memoized_indexing_maps")
_VERIFIED = (
    *("acc.", "bufferization.", "dlti.", "gpu.", "nvvm.", "omp.", "rocdl.", "shape.", "spirv.", "transform."),
    *("xevm.", "llvm.data_layout", "iree_codegen.tuning_spec", "test.invalid_attr"),
)
"""How the names start that a dialect verifies on any op."""
_ON_MODULES = ("dlti.dl_spec", "gpu.container_module", "transform.with_named_sequence")
_VERIFIED_ON_VALUES = ("llvm.", "nvvm.", "spirv.", "torch.", "test.invalid_attr")
_GPU_ATTRIBUTE = re.compile(
    r"#gpu\.(address_space<(global|workgroup|private)|memory_space<\w+|loop_dim_map<.*"
    r"|(block|warpgroup|warp|thread|lane)<([xyz]|linear_dim_\d))"
)

_BODY_DIALECTS = ("affine.", "arith.", "bufferization.", "linalg.", "memref.", "scf.", "tensor.", "vector.")
"""None of their ops is a symbol table."""
_SYMBOL_TABLES = (MODULE, "gpu.module", "flow.executable")
_MODULE_DIALECTS = (
    *("emitc.", "gpu.", "llvm.", "ml_program.", "omp.", "spirv.", "transform."),
    *("flow.", "hal.", "iree_codegen.", "stream.", "util.", "vm."),
)
"""Passes add their ops beside functions, so those are taken on trust."""

_LOSE_SCALABLE_ROWS = (
    "vector.contract",
    "vector.multi_reduction",
    "vector.extract_strided_slice",
    "vector.mask",
)
"""Older verifiers may reject these even on a scalable vector of one axis."""

_GLOBAL_WRITE = re.compile(
    r"util\.global\.(?:store|address)(?![\w.])"
    r'(?:(?:"\([^)]*\) <?\{global =| %[\w#$.-]+,| immutable)? @([\w$.-]+))?'
)


def on_op(op_name: str, attributes: Attributes) -> Iterator[str]:
    """For the attributes that nothing has read. Raises `Rejected`."""
    for name, attribute in attributes.items():
        if name.startswith(_ALL_KNOWN) and name not in _KNOWN:
            raise Rejected(f"its dialect has no attribute {name} for an op")
        if name == "dlti.dl_spec" and not is_data_layout(attribute):
            raise Rejected(f"{name} must be a #dlti.dl_spec")
        if name == "gpu.container_module" and op_name != MODULE:
            raise Rejected(f"only a module can have {name}")
        is_verified = name.startswith(_VERIFIED) and not _suits_op(op_name, name, attribute)
        if is_verified or not is_well_formed(attribute):
            yield _in_words(name, attribute, op_name)


def _suits_op(op_name: str, name: str, attribute: Attribute) -> bool:
    if name == _MANUAL:
        return op_name in ("memref.alloc", "memref.dealloc")
    if name in ("transform.target_tag", "llvm.data_layout"):
        return isinstance(attribute, str)
    return op_name in _SYMBOL_TABLES and name in _ON_MODULES


def on_symbol(op_name: str, attributes: Attributes) -> Iterator[str]:
    """For a global or the like, whose family has read its other attributes. Raises `Rejected`."""
    return on_op(op_name, {key: each for key, each in attributes.items() if "." in key or _is_unread(each)})


def _is_unread(attribute: Attribute) -> bool:
    is_elements = isinstance(attribute, Tagged) and attribute.tag in ("sparse", "opaque")
    return is_elements or isinstance(attribute, Unfamiliar)


def on_value(type_: ir.Type, attributes: Attributes) -> Iterator[str]:
    """For those of an argument or a result of a function."""
    suited = ("llvm.noundef", *["llvm.noalias"] * isinstance(type_, ir.MemRefType))
    for name, attribute in attributes.items():
        is_verified = name.startswith(_VERIFIED_ON_VALUES) and not (name in suited and attribute == UNIT)
        if is_verified or not is_well_formed(attribute):
            yield _in_words(name, attribute, f"a value of {type_}")


def _in_words(name: str, attribute: Attribute, holder: str) -> str:
    """The value comes after a line break, since it is compared but not shown."""
    return f"the attribute {name} on {holder}\n{attribute!r}"


def is_well_formed(attribute: Attribute) -> bool:
    """As far as the reader can tell. Of the attributes of dialects, it knows only those of `gpu`."""
    if isinstance(attribute, Array):
        numbers = (Number(each.text, attribute.element) for each in attribute if isinstance(each, Number))
        return all(isinstance(each, int | Number) for each in attribute) and all(map(is_well_formed, numbers))
    if isinstance(attribute, dict | tuple):
        return all(map(is_well_formed, attribute.values() if isinstance(attribute, dict) else attribute))
    if isinstance(attribute, Tagged) and attribute.tag.startswith("#gpu."):
        return _GPU_ATTRIBUTE.fullmatch(f"{attribute.tag}<{attribute.body.strip()}") is not None
    try:
        with suppress(UnclearLiteral, NotModelled):
            _decode(attribute)
    except BadLiteral:
        return False
    return not _is_unread(attribute)


def _decode(attribute: Attribute) -> None:
    if isinstance(attribute, Number):
        if not isinstance(attribute.type, ir.ScalarType):
            raise BadLiteral
        if bit_width(attribute.type):
            encode(attribute.text, attribute.type)
    elif isinstance(attribute, Tagged) and attribute.tag == "dense":
        type_ = attribute.type
        if not isinstance(type_, ir.TensorType | ir.VectorType) or bit_width(type_.element):
            dense_value(attribute)


def in_older_release(statement: Statement) -> Iterator[str]:
    """Older verifiers lose track of which axes are scalable, each in its own way."""
    if statement.name.startswith("vector.") and statement.is_older_than(19):
        loses_rows = statement.name in _LOSE_SCALABLE_ROWS
        for type_ in (each.type for each in (*statement.operands, *statement.results)):
            if isinstance(type_, ir.VectorType) and type_.is_scalable and (loses_rows or type_.rank > 1):
                yield f"{statement.name} on {type_} before LLVM 19"


def beside_functions(op_name: str) -> Iterator[str]:
    """For an op of a module that the reader passes over."""
    if not op_name.startswith(_MODULE_DIALECTS):
        yield f"{op_name} outside a function"


def around_functions(op_name: str) -> Iterator[str]:
    """For an op whose region defines symbols. Raises `Rejected`."""
    if op_name.startswith(_BODY_DIALECTS):
        raise Rejected("it is no symbol table, so it cannot hold a function or a global")
    if op_name not in _SYMBOL_TABLES:
        yield f"a function or a global directly in {op_name}"


def with_unchecked(functions: Sequence[ir.Function], in_chunk: frozenset[str]) -> Iterator[ir.Function]:
    """Like an invalid op, one that is not verified counts only against its function and the callers."""
    has_any = any(op.unchecked for function in functions for op in function.body.walk())
    for function in functions:
        used = [function, *(op.target for op in references(function))] if has_any else []
        ops = (op for each in used if isinstance(each, ir.Function) for op in each.body.walk())
        unchecked = in_chunk.union(filter(None, (op.unchecked for op in ops)))
        yield replace(function, unchecked=unchecked) if unchecked else function


def written_globals(text: str, start: int, end: int) -> set[str]:
    """Those that IREE's ops store to or take the address of. It holds "" if a name could not be made out."""
    return set(_GLOBAL_WRITE.findall(text, start, end))
