"""The one argument of a rule's function."""

from shapecheck.dialects.elements.rules import ElementsMatcher
from shapecheck.dialects.generic.rules import GenericMatcher
from shapecheck.dialects.moves.rules import MovesMatcher
from shapecheck.dialects.named.rules import NamedMatcher
from shapecheck.dialects.pack.rules import PackMatcher
from shapecheck.dialects.padding.rules import PaddingMatcher
from shapecheck.dialects.reshapes.rules import ReshapesMatcher
from shapecheck.dialects.slices.rules import SlicesMatcher


class Match(
    ElementsMatcher,
    GenericMatcher,
    MovesMatcher,
    NamedMatcher,
    PackMatcher,
    PaddingMatcher,
    ReshapesMatcher,
    SlicesMatcher,
):
    """Matches ops from the inputs down, states guards, and names the replacement.

    An operand that is left out is a new input. docs/rule-api.md describes each method.
    """
