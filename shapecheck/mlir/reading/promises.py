"""The attributes that a compiler may act on, and that have no model. A proof assumes that each holds."""

from __future__ import annotations

from typing import TypeGuard

from shapecheck.mlir.reading.attributes import Attribute, Attributes, Tagged
from shapecheck.mlir.reading.statement import SEGMENTS, as_dictionaries
from shapecheck.mlir.vocabulary import is_discardable

_PREFIXES = ("llvm.", "stream.alignment", "stream.values")
_ACCOUNTED_FOR = frozenset(
    {"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs", "tied_operands", SEGMENTS}
    | {"nosideeffects", "no_inline", "inlining_policy", "llvm.emit_c_interface"}
)
_PLAIN_LINKAGES = ("external", "internal", "private")
"""With any other, the linker may take another body, or none."""


def promises_in(attributes: Attributes) -> set[str]:
    """Of a function or a module, or of those that the builder of an op has left unread."""
    return {name for name, attribute in attributes.items() if _is_promise(name, attribute)}


def promises_on_values(attributes: Attributes) -> set[str]:
    """Of the arguments and results of a function or a call."""
    lists = (as_dictionaries(attributes.get(key, ()), key) for key in ("arg_attrs", "res_attrs"))
    return {name for listed in lists for marks in listed for name in promises_in(marks)}


def is_data_layout(attribute: Attribute) -> TypeGuard[Tagged]:
    """MLIR finds it by its value, under any name."""
    return isinstance(attribute, Tagged) and attribute.tag == "#dlti.dl_spec"


def _is_promise(name: str, attribute: Attribute) -> bool:
    """Lowering copies attributes to the ops of the `llvm` dialect, where any bare name may mean something."""
    if isinstance(attribute, Tagged) and attribute.tag.startswith("#llvm"):
        return not (attribute.tag == "#llvm.linkage" and attribute.body.strip(' "') in _PLAIN_LINKAGES)
    if is_data_layout(attribute):
        return True
    return name not in _ACCOUNTED_FOR and (name.startswith(_PREFIXES) or not is_discardable(name))
