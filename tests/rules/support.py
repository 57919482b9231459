from functools import cache

from shapecheck.options import Options
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import prove_rule

STARTING_RULES = [
    "decompose-pack",
    "push-unpack-through-pad",
    "infer-pack-shape",
    "infer-unpack-shape",
    "insert-pad-into-fill",
    "unpack-of-pack",
]


@cache
def table():
    return {rule.name: rule for rule in load_rules()}


def decided(rule, **options):
    return prove_rule(table()[rule] if isinstance(rule, str) else rule, Options(**options))
