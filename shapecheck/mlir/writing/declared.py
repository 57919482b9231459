"""Prints an op as its declaration says."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.assembly_format import RESULT, Directive, fields_in
from shapecheck.mlir.codecs import array
from shapecheck.mlir.declaration import BY_NAME, Attribute, Declaration, Region, Values
from shapecheck.mlir.writing.forms import UNIT, GenericForm, Printer, types_of
from shapecheck.mlir.writing.literals import commas, dictionary, function_type


def declared_generic_form(op: ir.Op) -> GenericForm:
    declaration = BY_NAME.get(op.mnemonic)
    if declaration is None:
        return GenericForm([op.used_values()], {}, op.blocks())
    groups = [_items(op, name) for name in declaration.operands]
    return GenericForm(groups, _attributes(declaration, op), op.blocks(), declaration.has_segments)


def _attributes(declaration: Declaration, op: ir.Op, but: Sequence[str] = ()) -> dict[str, str]:
    attributes = {}
    for name, part in declaration.parts.items():
        value = getattr(op, name)
        if name in but or (name in declaration.absent and value == declaration.absent[name]):
            continue
        if isinstance(part, Attribute):
            attributes[part.name or name] = part.codec.generic(value) if part.codec else UNIT
        elif isinstance(part, Values) and part.statics:
            attributes[part.statics] = array(value)
    return attributes


def _items(op: ir.Op, name: str) -> tuple[ir.Mixed, ...]:
    held = op.results if name == RESULT else getattr(op, name)
    return held if isinstance(held, tuple) else () if held is None else (held,)


def _types(op: ir.Op, name: str) -> list[ir.Type]:
    return types_of(item for item in _items(op, name) if isinstance(item, ir.Value))


def declared_custom_form(op: ir.Op, printer: Printer) -> str | None:
    """None unless the types that the format leaves out are those that a reader would infer."""
    declaration = BY_NAME.get(op.mnemonic)
    if declaration is None or declaration.format is None:
        return None
    shown, typed = fields_in(declaration.format)
    groups = {**declaration.operands, RESULT: declaration.results}
    types = {name: _types(op, name) for name in groups}
    spelled = {name: each[0] for name, each in types.items() if each and name in typed}
    for name, group in groups.items() if "*" not in typed else ():
        if name not in typed and any(
            not group.inference or each != group.inference(spelled) for each in types[name]
        ):
            return None
    has_keywords = any(each.kind == "keywords" for each in declaration.format)
    if has_keywords and printer.llvm >= 24 and _attributes(declaration, op, but=list(shown)):
        return None  # Each op has a spelling of its own for them, and refuses a dictionary.
    is_optional = any(each.kind == "group" and each.anchor == RESULT for each in declaration.format)
    if RESULT in typed and not (op.results or is_optional):
        return None

    def field(name: str) -> str:
        value = getattr(op, name)
        match part := declaration.parts[name]:
            case Region():
                return printer.region(op, value)
            case Attribute():
                return part.codec.custom(value) if part.codec else name
        return printer.values(*_items(op, name))

    def text(directive: Directive) -> str:
        match directive.kind:
            case "field":
                return field(directive.text)
            case "type":
                return commas(types[directive.text])
            case "signature":
                return function_type(types_of(op.used_values()), types[RESULT])
            case "dictionary":
                return dictionary(_attributes(declaration, op, but=list(shown)))
            case "keywords":
                return ""
            case "group":
                value = op.results if directive.anchor == RESULT else getattr(op, directive.anchor)
                is_absent = value is None or value == declaration.absent.get(directive.anchor, ())
                return "" if is_absent else joined(directive.inner)
        return directive.text

    def joined(format: Sequence[Directive]) -> str:
        return "".join(each.space + printed for each in format if (printed := text(each)))

    return joined(declaration.format)


def generic_form_with_list(
    op: ir.Op, llvm: int, name: str, since: int, older: str | None = None
) -> GenericForm:
    """For an attribute that was a list, perhaps under an `older` name, until a release made it an array."""
    form = declared_generic_form(op)
    if llvm < since:
        numbers = form.attributes.pop(name).removesuffix(">").partition(": ")[2]
        form.attributes[older or name] = f"[{numbers}]"
    return form
