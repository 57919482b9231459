"""Seeded variants of a program, or of its input, that differ in one small way."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, fields, replace
from typing import Any

from msgspec import structs

from shapecheck import ir
from shapecheck.concrete.contents import materialize
from shapecheck.concrete.numbers import wrap
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.arith.signatures import PREDICATES, SIGNATURES
from shapecheck.dialects.draft import Seed, generator_of
from shapecheck.dialects.elements.op import Dim, Empty
from shapecheck.dialects.pack.op import Pack
from shapecheck.fuzz.editing import edited, sites
from shapecheck.ir import INDEX, AffineBinary, AffineDim, Function, Inputs, ScalarType, TensorInput, Value
from shapecheck.ir.packed import Numbers
from shapecheck.options import DEFAULT_LLVM

_ATTEMPTS = 40
_ELEMENTS = tuple(map(ScalarType, ("i1", "i8", "i32", "index", "f16", "f32")))
_ALTERNATIVES = (
    ("parallel", "reduction"),
    ("floordiv", "ceildiv", "mod"),
    ("apply", "min", "max"),
    ("add", "mul", "xor", "minsi", "maxnumf"),
)


def mutant(function: Function, seed: Seed) -> Function:
    """With one attribute, operand or type changed. It is often invalid, and may take another argument."""
    generator = generator_of(seed)
    site = _Site.choose(function, generator)
    return site.retyped() if generator.random() < 0.4 else site.reworked()


def valid_mutant(function: Function, seed: Seed, llvm: int = DEFAULT_LLVM) -> Function | None:
    """A valid function of the same signature with one attribute or operand changed, if one turns up."""
    generator = generator_of(seed)
    for _ in range(_ATTEMPTS):
        candidate = _Site.choose(function, generator).reworked()
        if candidate is not function and first_violation(candidate, llvm) is None:
            return candidate
    return None


def perturbed_inputs(function: Function, inputs: Inputs, seed: Seed) -> Inputs:
    """With one dynamic size or one integer changed, which often makes the function undefined."""
    generator = generator_of(seed)
    changes: list[tuple[int, TensorInput | int]] = []
    for position, (argument, given) in enumerate(zip(function.arguments, inputs)):
        if isinstance(given, TensorInput):
            for axis, size in enumerate(given.shape):
                if argument.tensor_type.shape[axis] is None:
                    shape = _with(given.shape, axis, abs(_nearby(generator, size)))
                    changes.append((position, replace(given, shape=shape)))
        elif given is not None and not argument.element_type.is_float:
            changes.append((position, _nearby(generator, given)))
    return materialize(function, _with(inputs, *generator.choice(changes))) if changes else inputs


def _nearby(generator: random.Random, number: int) -> int:
    return generator.choice([n for n in (*(number - 1, number + 1) * 2, 2 * number, 0, -1) if n != number])


def _with(items: tuple[Any, ...], position: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:position], *new, *items[position + 1 :])


@dataclass
class _Site:
    """An op that is about to be changed."""

    function: Function
    op: ir.Op
    visible: list[Value]
    generator: random.Random
    constants: list[ir.Op] = field(default_factory=list)
    """The new ones that the changed op needs."""

    @staticmethod
    def choose(function: Function, generator: random.Random) -> _Site:
        candidates = list(sites(function.body))
        # Most ops of a random program only supply operands.
        weights = [1 if isinstance(op, Constant | Dim | Empty) else 8 for op, _ in candidates]
        op, visible = generator.choices(candidates, weights)[0]
        return _Site(function, op, visible, generator)

    def reworked(self) -> Function:
        """The function itself if the change came to nothing."""
        op, own = self.op, self.op.own_fields()
        if isinstance(op, Elementwise):
            changes = self._elementwise_changes(op)
        elif isinstance(op, Constant):
            changes = {"value": self._other_constant(op.value, op.result.element_type)}
        elif own:
            name = self.generator.choice(list(own))
            is_mixed = "Mixed" in next(str(each.type) for each in fields(op) if each.name == name)
            drops_padding = isinstance(op, Pack) and name == "padding" and self.generator.random() < 0.6
            changes = {name: None if drops_padding else self._changed(own[name], is_mixed)}
        else:
            changes = {}
        if all(getattr(op, name) == new for name, new in changes.items()):
            return self.function
        return edited(self.function, op, replace(op, **changes), {}, self.constants)

    def retyped(self) -> Function:
        """An operand becomes a new argument of a slightly different type, or a result gets such a type."""
        op = self.op
        candidates = [value for value in (*op.used_values(), *op.results) if value.type != INDEX]
        if not candidates or isinstance(op, Constant):
            return self.reworked()
        old = self.generator.choice(candidates)
        type = self._other_type(old.type)
        # A destination and its result mostly change together, or little else would be tested.
        follows = self.generator.random() < 0.8
        results = {
            each: Value(type) for each in op.results if each is old or (follows and each.type == old.type)
        }
        if old in op.results:
            return edited(self.function, op, op, results)
        argument = Value(type, "changed")
        changes: dict[str, Any] = {
            name: tuple(argument if item is old else item for item in part)
            if isinstance(part, tuple)
            else argument
            for name, part in op.own_fields().items()
            if part is old or (isinstance(part, tuple) and old in part)
        }
        function = edited(self.function, op, replace(op, **changes), results)
        return replace(function, body=replace(function.body, arguments=(*function.arguments, argument)))

    def _other_type(self, type: ir.Type) -> ir.Type:
        choose = self.generator.choice
        if not isinstance(type, ir.TensorType):
            return choose(_ELEMENTS)
        if self.generator.random() < 0.1:
            return replace(type, element=choose(_ELEMENTS))
        if isinstance(type, ir.VectorType):
            return self._other_vector(type)
        if not type.shape or self.generator.random() < 0.1:
            return replace(type, shape=choose([type.shape[1:], (*type.shape, 1), (None, *type.shape)]))
        axis = self.generator.randrange(type.rank)
        size = type.shape[axis]
        other = (
            self.generator.randint(0, 4)
            if size is None
            else choose((None, abs(_nearby(self.generator, size))))
        )
        return replace(type, shape=_with(type.shape, axis, other))

    def _other_vector(self, type: ir.VectorType) -> ir.Type:
        choose, lanes = self.generator.choice, type.lanes
        others = [lanes[1:], (*lanes, 1), (1, *lanes), lanes[::-1]]
        for axis, size in enumerate(type.shape_at(vscale=1)):
            others += [_with(lanes, axis, other) for other in (1, size, size + 1, ir.Scalable(size))]
        return ir.VectorType.of(choose(others), type.element)

    def _elementwise_changes(self, op: Elementwise) -> dict[str, Any]:
        choose = self.generator.choice
        if self.generator.random() < 0.5:
            position = self.generator.randrange(len(op.operands))
            replaced = _with(op.operands, position, self._other_value(op.operands[position]))
            return {"operands": choose((op.operands[::-1], replaced))}
        if op.name in PREDICATES:
            return {"predicate": choose(PREDICATES[op.name])}
        names = [
            name
            for name, signature in SIGNATURES.items()
            if signature.arity == len(op.operands) and name.startswith("arith.") and name not in PREDICATES
        ]
        return {"spelling": choose(names), "flags": ()}

    def _other_constant(self, value: Numbers, type: ScalarType) -> Numbers:
        if isinstance(value, int):
            return wrap(_nearby(self.generator, value), type)
        return tuple(reversed(value))

    def _other_value(self, value: Value) -> Value:
        others = [each for each in self.visible if each.type == value.type and each is not value]
        if value.type == INDEX and (not others or self.generator.random() < 0.4):
            return self._constant(self.generator.randint(-1, 4))
        return self.generator.choice(others or [value])

    def _constant(self, number: int) -> Value:
        self.constants.append(Constant(value=number, results=(Value(INDEX),)))
        return self.constants[-1].result

    def _changed(self, part: Any, is_mixed: bool = False) -> Any:
        """`is_mixed` says that a number and an index may stand for each other."""
        generator = self.generator
        switches = is_mixed and generator.random() < 0.4
        match part:
            case bool():
                return not part
            case int():
                return self._constant(part) if switches else _nearby(generator, part)
            case Value():
                return generator.randint(0, 4) if switches else self._other_value(part)
            case str():
                return generator.choice(next((group for group in _ALTERNATIVES if part in group), (part,)))
            case (_, *_):
                return self._changed_tuple(part, is_mixed)
            case ir.Block():
                self.visible += [*part.arguments, *(value for op in part.ops for value in op.results)]
                yields = tuple(map(self._other_value, part.yields))
                return part if yields == part.yields else replace(part, yields=yields)
            case ir.AffineMap():
                return structs.replace(part, results=self._changed(part.results))
            case AffineBinary():
                name = generator.choice(("operator", "left", "right"))
                return structs.replace(part, **{name: self._changed(getattr(part, name))})
            case AffineDim():
                return generator.choice((AffineDim(0), AffineBinary("+", part, generator.choice((1, -1))), 0))
        return part

    def _changed_tuple(self, items: tuple[Any, ...], is_mixed: bool) -> tuple[Any, ...]:
        one, other = (self.generator.randrange(len(items)) for _ in range(2))
        roll = self.generator.random()
        if roll < 0.12:
            return _with(items, one, *[items[one]] * self.generator.choice((0, 2)))
        if roll < 0.5 and items[one] != items[other]:
            return _with(_with(items, one, items[other]), other, items[one])
        return _with(items, one, self._changed(items[one], is_mixed))
