"""What a user promises of a function's inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec import Struct, structs


class Quantity(Struct, frozen=True):
    """A size of an argument, or a scalar argument. With no argument, it is vscale."""

    argument: int | None = None
    axis: int | None = None


class Applied(Struct, frozen=True):
    """One of `+ - * // % min max`, a comparison, `and` or `or` on two operands, or `not` on one.

    Division rounds down. To be total, it gives 0 where the divisor is 0.
    """

    operator: str
    operands: tuple[Formula, ...]


Formula = int | Quantity | Applied


class Assumptions(Struct, frozen=True):
    conditions: tuple[tuple[str, Formula], ...] = ()
    """Each with its text."""
    are_floats_finite: bool = False
    uses_vscale: bool = False
    inputs: frozenset[int] = frozenset()
    """The positions of the arguments that are inputs. An out-parameter or a global may hold anything."""

    def is_finite(self, position: int) -> bool:
        return self.are_floats_finite and position in self.inputs

    @property
    def in_words(self) -> tuple[str, ...]:
        finite = ["every float input is finite"] * self.are_floats_finite
        return (*(text for text, _ in self.conditions), *finite)

    def restated(self, meaning: Callable[[int, int | None], Formula], inputs: Iterable[int]) -> Assumptions:
        """For a function with other arguments. `meaning` is given the old position and the axis."""

        def changed(formula: Formula) -> Formula:
            if isinstance(formula, Applied):
                return Applied(formula.operator, tuple(map(changed, formula.operands)))
            if isinstance(formula, int) or formula.argument is None:
                return formula
            return meaning(formula.argument, formula.axis)

        conditions = tuple((text, changed(formula)) for text, formula in self.conditions)
        return structs.replace(self, conditions=conditions, inputs=frozenset(inputs))
