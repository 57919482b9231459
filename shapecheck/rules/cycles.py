"""A replacement cannot use what it replaces: once all uses are redirected, it would use itself."""

from __future__ import annotations

from shapecheck.rules.applying import DynamicSizes, Operands
from shapecheck.rules.fields import Field
from shapecheck.rules.numbers import Chosen, Combined, Computed, Index, provenance_of, size_of
from shapecheck.rules.trace import Trace
from shapecheck.rules.values import Scalar, SizeOf, Tensor
from shapecheck.rules.vectors import Axes, Vector, vec_of
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


def is_independent(trace: Trace, new: Tensor | Scalar, old: Tensor | Scalar) -> Term:
    """The size of a static axis is an attribute, so taking it is no use of the tensor."""
    fields = {
        id(result): list(each.fields.values())
        for each in trace.applications
        for result in (*each.earlier_results, each.result)
    }
    # Whoever used a value that has been replaced now uses its replacement.
    fields |= {id(replaced): [replacement] for replaced, replacement in trace.replacements}
    known = {id(old): t.FALSE}

    def avoids(part: object) -> Term:
        match part:
            case Tensor() | Scalar():
                if id(part) not in known:
                    known[id(part)] = t.TRUE
                    known[id(part)] = avoids(fields.get(id(part), []))
                return known[id(part)]
            case Index():
                return size_of(part).static | avoids(provenance_of(part).origin)
            case SizeOf(tensor, _):
                return avoids(tensor)
            case Computed(_, left, right):
                return avoids([left, right])
            case Chosen(condition, then, otherwise):
                return t.ite(condition, avoids(then), avoids(otherwise))
            case Vector() if not isinstance(part, Axes):
                return avoids(vec_of(part))
            case DynamicSizes(items) | Operands(items) | Combined(items):
                return avoids(items)
            case Field():
                return avoids(list(part.uses))
            case Vec():
                return part.all(avoids)
            case list() | tuple():
                return t.all_of(map(avoids, part))
        return t.TRUE

    return avoids(new)
