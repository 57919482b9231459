"""Lists the single steps from a program. Most follow from types and declarations, and families add others."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from shapecheck import ir
from shapecheck.concrete.numbers import encode_float
from shapecheck.dialects.shrinking import Axis, Fields, axes_of, shrinking_of
from shapecheck.dialects.varying import Change, constant, swaps, varying_of, with_item
from shapecheck.hunt.axes import Strand, all_strands, strands
from shapecheck.hunt.cases import rewritten
from shapecheck.hunt.cutting import with_arguments_for
from shapecheck.hunt.slots import Item
from shapecheck.hunt.variants.editing import Edited, Editor
from shapecheck.mlir.printer import value_names


@dataclass(frozen=True)
class Variation:
    what: str
    make: Callable[[], Edited]


def variations_by_kind(editor: Editor) -> list[list[Variation]]:
    lister = _Lister(editor)
    kinds = [
        lister.whole_program(),
        lister.unknown_sizes(),
        lister.other_sizes(),
        lister.other_items(),
        lister.unknown_items(),
        lister.ranks(),
        lister.attributes(),
        lister.own_changes(),
        lister.operands(),
        lister.uses(),
    ]
    return [listed for kind in kinds if (listed := list(kind))]


class _Lister:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._case, self._slots, self._held = editor, editor.case, editor.slots, editor.held
        self._names = value_names(editor.case.function)
        wrappers = [op for op in editor.case.open_ops if isinstance(op, ir.Foreign)]
        self._ops = [op for op in editor.case.open_ops if op not in wrappers]
        self._on_buffers = {inner for op in wrappers for block in op.blocks() for inner in block.ops}

    def _value(self, value: ir.Value) -> str:
        return f"%{self._names[value]}"

    def _axis(self, axis: Axis) -> str:
        return f"axis {axis[1]} of {self._value(axis[0])}"

    def _op(self, op: ir.Op) -> str:
        is_named = op.results and op not in self._on_buffers
        return f"{op.name} {self._value(op.results[0])}" if is_named else op.name

    def _item(self, item: Item) -> str:
        return f"{item.field}[{item.at}] of {self._op(item.op)}"

    def _first(self, strand: Strand) -> Axis | None:
        return next((axis for axis in self._slots.axes if axis in strand), None)

    def _outer_axes(self) -> list[Axis]:
        """Those outside regions, of values that an op does not merely hand on."""
        made = [value for op in self._case.ops for value in op.results]
        handed_on = {
            value
            for op in self._case.ops
            for value in op.results
            if any(each.type == value.type for each in op.used_values())
        }
        values = [*self._case.arguments, *(value for value in made if value not in handed_on)]
        return [axis for value in values for axis in axes_of(value) if axis in self._slots.numbers]

    def whole_program(self) -> Iterator[Variation]:
        editor, slots = self._editor, self._slots
        yield Variation("every size is dynamic", editor.with_dynamic_types)
        yield Variation("every size and every number is dynamic", partial(editor.with_dynamic, slots.all))
        yield Variation("every size and every number is static", partial(editor.with_static, slots.all))
        yield Variation("large sizes are small", editor.with_small_numbers)

    def unknown_sizes(self) -> Iterator[Variation]:
        editor, dynamic = self._editor, self._slots.dynamic
        for strand in strands(self._case, whole=False):
            if len(strand) > 1 and (axis := self._first(strand)):
                if not strand <= dynamic:
                    what = f"{self._axis(axis)} is dynamic throughout"
                    yield Variation(what, partial(editor.with_dynamic, strand))
                if strand & dynamic:
                    yield Variation(
                        f"{self._axis(axis)} is static throughout", partial(editor.with_static, strand)
                    )
        for axis in self._outer_axes():
            if axis in dynamic:
                yield Variation(f"{self._axis(axis)} is static", partial(editor.with_static, [axis]))
            else:
                yield Variation(f"{self._axis(axis)} is dynamic", partial(editor.with_dynamic, [axis]))

    def other_sizes(self) -> Iterator[Variation]:
        for axis in self._outer_axes():
            now = self._slots.numbers[axis]
            for size in sorted({0, 1, now + 1} - ({now} if axis not in self._slots.dynamic else {now + 1})):
                what = f"{self._axis(axis)} has the size {size}"
                yield Variation(what, partial(self._editor.with_numbers, {axis: size}, [axis]))

    def other_items(self) -> Iterator[Variation]:
        for item in self._slots.items:
            now = self._slots.numbers.get(item, 1)
            for number in dict.fromkeys(varying_of(item.op, self._held).numbers(item.field, now)):
                what = f"{self._item(item)} is {number}"
                if number == item.written:
                    continue
                if item.op in self._case.ops:
                    yield Variation(what, partial(self._editor.with_numbers, {item: number}, [item]))
                else:
                    change = Change("", _setting(item.op, item.field, item.at, number))
                    yield Variation(what, partial(self._editor.with_change, [item.op], change))

    def unknown_items(self) -> Iterator[Variation]:
        editor = self._editor
        for item in self._slots.items:
            if item in self._slots.dynamic:
                yield Variation(f"{self._item(item)} is static", partial(editor.with_static, [item]))
            else:
                yield Variation(f"{self._item(item)} is dynamic", partial(editor.with_dynamic, [item]))
            if item in self._slots.numbers:
                what = f"{self._item(item)} is an arith.constant"
                yield Variation(what, partial(editor.with_constant_operand, item))

    def ranks(self) -> Iterator[Variation]:
        editor = self._editor
        for op in self._ops:
            for axis in varying_of(op, self._held).droppable():
                what = f"{self._op(op)} reduces the rank, by {self._axis(axis)}"
                yield Variation(what, partial(editor.with_dropped, axis))
        for strand in all_strands(self._case):
            if first := self._first(strand):
                yield Variation(f"{self._axis(first)} is left out", partial(editor.without_axis, strand))

    def attributes(self) -> Iterator[Variation]:
        for op in self._ops:
            for change in _declared_changes(op):
                yield from self._changing(op, change)

    def own_changes(self) -> Iterator[Variation]:
        for op in self._ops:
            for change in varying_of(op, self._held).changes():
                yield from self._changing(op, change)

    def _changing(self, op: ir.Op, change: Change) -> Iterator[Variation]:
        """Patterns tend to ask that an attribute be equal on two ops, so both change too."""
        old = {name: getattr(op, name) for name in change.fields}
        mixes_tensors_in = op in self._on_buffers and any(
            type(v.type) is ir.TensorType for v in change.arguments
        )
        if (old == change.fields and not change.sizes) or mixes_tensors_in:
            return
        what = f"{self._op(op)} {change.what}"
        yield Variation(what, partial(self._editor.with_change, [op], change))
        alike = [each for each in self._ops if old and old.items() <= each.own_fields().items()]
        if len(alike) > 1:
            what += ", and so do the ops that agreed with it"
            yield Variation(what, partial(self._editor.with_change, alike, change))

    def operands(self) -> Iterator[Variation]:
        """One use of a scalar gets a value of its own."""
        for op in (op for op in self._ops if op in self._on_buffers or op in self._case.steps):
            for place, value, setting in _scalar_uses(op):
                if value in self._held:
                    new = ir.Value(value.type, "index" if value.type == ir.INDEX else "value")
                    change = Change(
                        f"takes a new argument as {place}", setting(new), {new: self._held[value]}
                    )
                    yield from self._changing(op, change)
                    for shown, made in self._constants_for(value):
                        yield from self._changing(
                            op, Change(f"takes {shown} as {place}", setting(made.result), ops=(made,))
                        )

    def _constants_for(self, value: ir.Value) -> Iterator[tuple[str, ir.Op]]:
        type = value.element_type
        now = next((op.scalar_constant for op in self._case.ops if value in op.results), None)
        for number in (0, 1) if type.is_float or type.is_integer or type.is_index else ():
            encoded = encode_float(number, type) if type.is_float else number
            if encoded != now:
                yield f"the constant {number}", constant(encoded, type)

    def uses(self) -> Iterator[Variation]:
        case, editor = self._case, self._editor
        for op in case.ops:
            if not op.results or set(op.results) & set(case.yields) or op.uses_memory:
                continue
            if op in case.steps and not _is_scalar(op.results[0]):
                again = case.changed(yields=(*case.yields, *op.results))
                yield Variation(f"{self._op(op)} has a second use", partial(editor.refitted, again))
            if all(value in self._held for value in op.results):
                given = with_arguments_for(case, op, self._held)
                yield Variation(f"an argument stands for {self._op(op)}", partial(editor.refitted, given))
        for value in filter(_is_scalar, case.arguments):
            for shown, made in self._constants_for(value):
                fixed = case.with_value(value, made.result, [made])
                yield Variation(f"{self._value(value)} is {shown}", partial(editor.refitted, fixed))
        for earlier, later in combinations(case.arguments, 2):
            if earlier.type == later.type:
                what = f"{self._value(later)} is {self._value(earlier)}"
                yield Variation(what, partial(editor.refitted, case.with_value(later, earlier)))


def _declared_changes(op: ir.Op) -> Iterator[Change]:
    """Of flags, and of lists of axes."""
    for name, now in op.meaningful_fields().items():
        others: list[object] = []
        if isinstance(now, bool):
            others = [not now]
        elif op.roles[name] is ir.Role.AXES and isinstance(now, tuple):
            rank = max(len(axes_of(value)) for value in (*op.used_values(), *op.results))
            unused = [axis for axis in range(rank) if axis not in now]
            others = [*swaps(now), *(with_item(now, at, axis) for at in range(len(now)) for axis in unused)]
        elif isinstance(now, tuple) and now and isinstance(now[0], bool):
            others = [with_item(now, at, not flag) for at, flag in enumerate(now)]
        for other in others:
            shown = str(list(other) if isinstance(other, tuple) else other).lower()
            yield Change(f"has {name} = {shown}", {name: other})
    for fields in shrinking_of(op).plainer():
        if None in fields.values():
            yield Change(f"has no {', '.join(fields)}", fields)


def _scalar_uses(op: ir.Op) -> Iterator[tuple[str, ir.Value, Callable[[ir.Value], Fields]]]:
    """Outside mixed lists: where each is, and the fields that put another value there."""
    for name, part in op.meaningful_fields().items():
        if op.roles[name] is not ir.Role.PLAIN or name in shrinking_of(op).literals:
            continue
        if isinstance(part, ir.Block):
            own = {*part.arguments, *(value for inner in part.walk() for value in inner.results)}
            for value in part.yields:
                if value not in own and _is_scalar(value):
                    yield f"what its {name} yields", value, partial(_replacing, name, part, value)
        elif isinstance(part, tuple):
            for at, value in enumerate(part):
                if _is_scalar(value):
                    yield f"{name}[{at}]", value, partial(_setting, op, name, at)
        elif isinstance(part, ir.Value) and _is_scalar(part):
            yield f"its {name}", part, partial(_assigning, name)


def _is_scalar(part: object) -> bool:
    return isinstance(part, ir.Value) and isinstance(part.type, ir.ScalarType)


def _setting(op: ir.Op, name: str, at: int, new: object) -> Fields:
    return {name: with_item(getattr(op, name), at, new)}


def _assigning(name: str, new: ir.Value) -> Fields:
    return {name: new}


def _replacing(name: str, block: ir.Block, old: ir.Value, new: ir.Value) -> Fields:
    return {name: rewritten(block, {old: new})}
