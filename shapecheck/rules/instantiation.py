"""Turns a run of a rule, and a model of its unknowns, into a pair of functions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from shapecheck import ir
from shapecheck.dialects.affine import op as affine_op
from shapecheck.dialects.arith import op as arith_op
from shapecheck.dialects.elements import op as elements_op
from shapecheck.dialects.reshapes import op as reshapes_op
from shapecheck.rules.applying import DynamicSizes, Hint, Operands
from shapecheck.rules.conditions import Condition, term_of
from shapecheck.rules.fields import Field
from shapecheck.rules.numbers import Chosen, Computed, Index, Input, provenance_of, size_of
from shapecheck.rules.trace import Application, Trace
from shapecheck.rules.values import Scalar, SizeOf, Tensor, identity_of, meaning_of, name_of
from shapecheck.rules.vectors import Axes, Vector, terms_of, vec_of
from shapecheck.search.inputs import input_in
from shapecheck.smt.model import Model
from shapecheck.symbolic.tensors import contents
from shapecheck.symbolic.terms import Term

_NOT_IN_A_SYMBOL = re.compile(r"\W", re.ASCII)


@dataclass(frozen=True)
class Instance:
    before: ir.Function
    after: ir.Function
    inputs: ir.Inputs
    """One input on which `before` is defined."""
    tile_arguments: tuple[int, ...] = ()
    """The positions of the arguments that are tiles of a matched op."""
    with_a_zero: tuple[ir.Inputs, ...] = ()
    """`inputs` with a 0 for each element in turn that the model read. A stand-in may trap on those."""


def instantiate(name: str, trace: Trace, model: Model) -> Instance:
    """If the rule replaced nothing, both functions are the matched program and return its last value."""
    matched = [each for each in trace.applications if each.is_matched]
    pairs = trace.replacements or [(matched[-1].result, matched[-1].result)]
    signature = _Signature(model)
    before, after = (_Body(trace, model, signature) for _ in range(2))
    for application in matched:
        before.value(application.result)
    for application in trace.applications if trace.replacements else matched:
        if not (application.is_matched or application.is_in_branch) or not trace.replacements:
            after.value(application.result)
    old = tuple(before.value(value) for value, _ in pairs)
    new = tuple(after.value(value) for _, value in pairs)
    order = sorted(signature.inputs, key=lambda value: not isinstance(value.type, ir.TensorType))
    symbol = _NOT_IN_A_SYMBOL.sub("_", name)

    def function(body: _Body, results: tuple[ir.Value, ...]) -> ir.Function:
        block = ir.Block(tuple(order), tuple(body.ops), results)
        return ir.Function(symbol, block, tuple(value.type for value in old))

    tiles = {cut.tile for op in before.ops for cut in op.cuts()}
    inputs: ir.Inputs = tuple(signature.inputs[value] for value in order)
    with_a_zero: tuple[ir.Inputs, ...] = ()
    if trace.has_stand_ins:
        inputs, with_a_zero = _for_stand_ins(inputs)
    return Instance(
        function(before, old),
        function(after, new),
        inputs,
        tuple(position for position, value in enumerate(order) if value in tiles),
        with_a_zero,
    )


def _for_stand_ins(chosen: ir.Inputs) -> tuple[ir.Inputs, tuple[ir.Inputs, ...]]:
    """The model chose its elements for other functions than those that will run, so only places stay."""
    blank = tuple(ir.TensorInput(each.shape) if isinstance(each, ir.TensorInput) else each for each in chosen)
    return blank, tuple(
        (*blank[:number], ir.TensorInput(each.shape, {place: 0}), *blank[number + 1 :])
        for number, each in enumerate(chosen)
        if isinstance(each, ir.TensorInput)
        for place in each.elements
    )


class _Signature:
    """The arguments, which both functions share."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._arguments: dict[object, ir.Value] = {}
        self.inputs: dict[ir.Value, ir.TensorInput | int] = {}

    def argument(self, key: object, type: ir.Type, name: str, input: ir.TensorInput | int) -> ir.Value:
        if key not in self._arguments:
            self._arguments[key] = ir.Value(type, name)
            self.inputs[self._arguments[key]] = input
        return self._arguments[key]


class _Body:
    """Emits each op when its value is first needed."""

    def __init__(self, trace: Trace, model: Model, signature: _Signature) -> None:
        self._model = model
        self._signature = signature
        self._applications = {
            id(result): each for each in trace.applications for result in (*each.earlier_results, each.result)
        }
        self._done: dict[object, ir.Value] = {}
        self.ops: list[ir.Op] = []

    def emit(self, op: type[ir.Op], type: ir.Type, name: str, **fields: Any) -> ir.Value:
        self.ops.append(op(results=(ir.Value(type, name),), **fields).without_defaults())
        return self.ops[-1].result

    def holds(self, condition: Term) -> bool:
        return self._model.holds(condition)

    def block(self, arguments: Sequence[ir.Value], yields: Callable[[], Sequence[ir.Value]]) -> ir.Block:
        outer_ops, outer_done = self.ops, self._done
        self.ops, self._done = [], dict(outer_done)
        values = tuple(yields())
        block = ir.Block(tuple(arguments), tuple(self.ops), values)
        self.ops, self._done = outer_ops, outer_done
        return block

    def _shared(self, op: type[ir.Op], type: ir.Type, name: str, **fields: Any) -> ir.Value:
        key = (op, type, *fields.values())
        if key not in self._done:
            self._done[key] = self.emit(op, type, name, **fields)
        return self._done[key]

    def _type(self, value: Tensor | Scalar) -> ir.Type:
        if isinstance(value, Scalar):
            return meaning_of(value).type
        model, sizes = self._model, meaning_of(value).sizes
        shape = tuple(model.number(size.value) if model.holds(size.static) else None for size in sizes)
        return ir.TensorType(shape, meaning_of(value).element)

    def value(self, value: Tensor | Scalar) -> ir.Value:
        if id(value) not in self._done:
            if (application := self._applications.get(id(value))) is None:
                self._done[id(value)] = self._input(value)
            else:
                handles = (*application.earlier_results, application.result)
                self._done.update(zip(map(id, handles), self._results(application)))
        return self._done[id(value)]

    def _input(self, value: Tensor | Scalar) -> ir.Value:
        type = self._type(value)
        element = meaning_of(value).element if isinstance(value, Tensor) else meaning_of(value).type
        given = input_in(self._model, meaning_of(value), contents(f"%{name_of(value)}", element))
        if isinstance(value, Tensor):
            return self._signature.argument(id(value), type, name_of(value), given)
        if self._model.holds(term_of(value.is_constant)):
            return self._shared(arith_op.Constant, type, name_of(value), value=given)
        identity = identity_of(value)
        assert identity is not None
        return self._signature.argument(
            (type, self._model.number(identity), given), type, name_of(value), given
        )

    def _results(self, application: Application) -> Sequence[ir.Value]:
        type = self._type(application.result)
        fields = {
            name: self._field(application.op, name, field, type)
            for name, field in application.fields.items()
            if not isinstance(field, Hint)
        }
        if (
            application.op is reshapes_op.Cast
            and not application.is_matched
            and fields["source"].type == type
        ):
            return [fields["source"]]
        handles = (*application.earlier_results, application.result)
        results = tuple(ir.Value(self._type(each), name_of(each)) for each in handles)
        op = application.op(results=results, **fields).without_defaults()
        self.ops.append(application.form(op, self) if application.form else op)
        return results

    def _field(self, op: type[ir.Op], name: str, field: Any, type: Any) -> Any:
        match field:
            case Field():
                return field.written(self)
            case Scalar() if op is arith_op.Constant:
                return input_in(
                    self._model, meaning_of(field), contents(name_of(field), meaning_of(field).type)
                )
            case Scalar() if name == "body":
                return ir.Block(tuple(ir.Value(ir.INDEX, "i") for _ in type.shape), (), (self.value(field),))
            case Tensor() | Scalar():
                return self.value(field)
            case Axes():
                return tuple(map(self._model.number, terms_of(field)))
            case Vector():
                return tuple(map(self._mixed, vec_of(field)))
            case Operands():
                return tuple(map(self.operand, field.indices))
            case DynamicSizes():
                dynamic = [each for each, size in zip(field.sizes, type.shape) if size is None]
                given = [
                    each
                    for each in dynamic
                    if isinstance(each, Index) or self._model.holds(size_of(each).static)
                ]
                return tuple(
                    self.operand(each if isinstance(each, Index) else Index(size_of(each))) for each in given
                )
            case Condition():
                return self._model.holds(term_of(field))
            case (Tensor(), *_):
                return tuple(map(self.value, field))
        return field

    def _mixed(self, index: Index) -> ir.Mixed:
        size = size_of(index)
        return self._model.number(size.value) if self._model.holds(size.static) else self.operand(index)

    def _constant(self, number: int) -> ir.Value:
        return self._shared(arith_op.Constant, ir.INDEX, f"c{number}", value=number)

    def _settled(self, index: Index) -> Index:
        while isinstance(origin := provenance_of(index).origin, Chosen):
            index = origin.then if self._model.holds(origin.condition) else origin.otherwise
        return index

    def operand(self, index: Index) -> ir.Value:
        index, model = self._settled(index), self._model
        number = model.number(size_of(index).value)
        if model.holds(size_of(index).constant):
            return self._constant(number)
        match provenance_of(index).origin:
            case Input(name):
                return self._signature.argument(
                    (model.number(provenance_of(index).identity), number), ir.INDEX, name, number
                )
            case SizeOf(tensor, axis):
                fields = {"source": self.value(tensor), "axis": self._constant(model.number(axis))}
                return self._shared(
                    elements_op.Dim, ir.INDEX, f"{name_of(tensor)}_{model.number(axis)}", **fields
                )
            case Computed("min" | "max" as kind, left, right):
                return self._affine(kind, [left, right])
        return self._affine("apply", [index])

    def _affine(self, kind: str, results: Sequence[Index]) -> ir.Value:
        symbols: dict[ir.Value, int] = {}

        def expression(index: Index) -> ir.AffineExpr:
            index = self._settled(index)
            origin = provenance_of(index).origin
            if self._model.holds(size_of(index).static):
                return self._model.number(size_of(index).value)
            if not isinstance(origin, Computed) or origin.operator in ("min", "max"):
                return ir.AffineSymbol(symbols.setdefault(self.operand(index), len(symbols)))
            left, right = expression(origin.left), expression(origin.right)
            if origin.operator == "-":
                return ir.AffineBinary(
                    "+", left, -right if isinstance(right, int) else ir.AffineBinary("*", right, -1)
                )
            return ir.AffineBinary(origin.operator, left, right)  # type: ignore[arg-type]

        expressions = tuple(map(expression, results))
        map_ = ir.AffineMap(0, len(symbols), expressions)
        return self._shared(affine_op.Affine, ir.INDEX, "", kind=kind, map=map_, operands=tuple(symbols))
