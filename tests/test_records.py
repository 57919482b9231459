"""Each class is made twice, and must behave as the standard library's does."""

import inspect
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from shapecheck.ir import Location
from shapecheck.records import frozen, mutable

KINDS = [(frozen, {"frozen": True}), (mutable, {})]


def family(decorate):
    @decorate
    class Base:
        name: str
        sizes: tuple = ()
        remark: str = field(default="", compare=False)

    @decorate
    class Derived(Base):
        notes: list = field(default_factory=list, compare=False)
        seen: dict = field(default_factory=dict, init=False, compare=False, repr=False)
        count: int = field(default=0, init=False)
        scale: int = field(default=1, kw_only=True)

        def __post_init__(self):
            self.seen[self.name] = self.scale

    return Base, Derived


def attempt(action):
    try:
        return action()
    except (TypeError, ValueError, FrozenInstanceError) as error:
        return type(error)


def behaviour(base, derived):
    one = derived("x", (1, 2), "first", scale=3)
    others = [derived("x", (1, 2), "second", scale=3), derived("x", (1, 2)), base("x", (1, 2)), "x"]
    actions = [
        lambda: [(each.name, each.kind) for each in inspect.signature(derived).parameters.values()],
        lambda: (repr(one), asdict(one), asdict(base("y")), derived.__match_args__),
        lambda: [(one == other, one != other) for other in others],
        lambda: len({one, *others}),
        lambda: others[0].notes is one.notes,
        lambda: asdict(replace(one, name="y")),
        lambda: derived(),
        lambda: derived("x", seen={}),
        lambda: setattr(one, "name", "y"),
        lambda: delattr(one, "remark"),
    ]
    return list(map(attempt, actions))


@pytest.mark.parametrize(("ours", "standard"), KINDS)
@pytest.mark.parametrize("eq", [True, False])
def test_a_record_behaves_as_a_dataclass(ours, standard, eq):
    assert behaviour(*family(ours(eq=eq))) == behaviour(*family(dataclass(eq=eq, **standard)))


def test_keyword_only_fields_refuse_positions():
    base, _ = family(frozen(kw_only=True))
    assert attempt(lambda: base("x")) is TypeError
    assert base(name="x").name == "x"


def test_a_method_written_by_hand_stays():
    @frozen
    class Caseless:
        text: str

        def __eq__(self, other):
            return self.text.lower() == other.text.lower()

    assert Caseless("A") == Caseless("a")


def test_a_frozen_record_is_pickled():
    assert pickle.loads(pickle.dumps(Location("a.mlir", 3))) == Location("a.mlir", 3)
