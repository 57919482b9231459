"""A transform script and the passes after it, and the kinds of schedule that write them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from tools.schedules.programs import Program, Target

HANDLE = "!transform.any_op"


class Unsuited(Exception):
    """The kind of schedule does not apply to the program, so another program is drawn."""


@dataclass
class Schedule:
    random: Random
    program: Program
    steps: list[str] = field(default_factory=list)
    passes: list[str] = field(default_factory=list)
    """Flags of `mlir-opt`, which follow the steps."""
    start: Schedule | None = None
    """Its first part, if what that gives is *before*."""

    def compare_from_here(self) -> None:
        self.start = replace(self, steps=list(self.steps), passes=list(self.passes))

    def patterns(self, *names: str) -> None:
        """Applies `transform.apply_patterns.NAME` together."""
        listed = " ".join(f"transform.apply_patterns.{name}" for name in names)
        self.steps.append(f"transform.apply_patterns to {self.match('func.func')} {{ {listed} }} : {HANDLE}")

    def step(self, text: str, results: int = 1, operands: int = 1) -> list[str]:
        """Adds `transform.TEXT`, and gives the handles that it returns."""
        names = [f"%h{len(self.steps)}_{number}" for number in range(results)]
        returned = HANDLE if results == 1 else f"({', '.join([HANDLE] * results)})"
        signature = f"({', '.join([HANDLE] * operands)}) -> {returned}"
        self.steps.append(f"{', '.join(names)}{' = ' * bool(names)}transform.{text} : {signature}")
        return names

    def match(self, name: str) -> str:
        return self.step(f'structured.match ops{{["{name}"]}} in %root')[0]

    def typed(self, handle: str, name: str) -> str:
        """For the transforms that take a handle of one op's type."""
        result = f"%h{len(self.steps)}"
        self.steps.append(f'{result} = transform.cast {handle} : {HANDLE} to !transform.op<"{name}">')
        return result

    def handle(self, target: Target) -> str:
        """To be taken before any step changes the program."""
        namesakes = [each for each in self.program.targets if each.name == target.name]
        handles = self.step(f"split_handle {self.match(target.name)}", len(namesakes))
        return handles[namesakes.index(target)]

    def choose(self, suits: Callable[[Target], object] = lambda target: True) -> tuple[Target, str]:
        """An op of the program that has a reduction, and its handle."""
        candidates = [each for each in self.program.targets if each.reductions and suits(each)]
        if not candidates:
            raise Unsuited
        target = self.random.choice(candidates)
        return target, self.handle(target)

    def sizes(self, target: Target, loops: Sequence[int]) -> list[int]:
        """A tile size for one to three of `loops`, and 0 for every other loop."""
        if not loops:
            raise Unsuited
        tiled = self.random.sample(loops, self.random.randint(1, min(3, len(loops))))
        sizes = (1, 2, 2, 3, 4, 4, 8, 16)
        return [self.random.choice(sizes) if loop in tiled else 0 for loop in range(len(target.loops))]

    @property
    def text(self) -> str:
        """The program and the script, in one module."""
        steps = "".join(f"  {step}\n" for step in (*self.steps, "transform.yield"))
        head = f"transform.named_sequence @__transform_main(%root: {HANDLE} {{transform.readonly}})"
        body = f"{self.program.text}{head} {{\n{steps}}}"
        return f"module attributes {{transform.with_named_sequence}} {{\n{body}\n}}\n"

    @property
    def flags(self) -> list[str]:
        return ["--transform-interpreter", "--test-transform-dialect-erase-schedule", *self.passes]


Kind = Callable[[Schedule], None]
KINDS: dict[str, Kind] = {}


def kind(write: Kind) -> Kind:
    """Registers a kind of schedule under the name of its function."""
    KINDS[write.__name__.replace("_", "-")] = write
    return write
