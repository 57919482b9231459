"""What makes a compiler apply a rewrite: its flags, and the text around the function."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import chain

from shapecheck import ir
from shapecheck.mlir.pipeline import Pipeline, group_flags
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.vocabulary import older_names
from shapecheck.report.regression import transform_module
from shapecheck.rules.declaration import Rule

_RETURN = re.compile(r"^  return\b", re.M)


@dataclass(frozen=True)
class Trigger:
    pipeline: Pipeline
    above: str = ""
    below: str = ""
    """As a rule a transform script."""
    dialect: str = "func"
    """Of the op that is the function."""
    attributes: str = ""
    """Of the function, with their keyword."""
    names_function: bool = False
    """Whether the text or the flags go by the function's name."""

    @property
    def stages(self) -> list[list[str]]:
        return self.pipeline.commands

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(self.stages))

    @property
    def parsing(self) -> list[str]:
        """The flags that it takes to read the input."""
        return self.pipeline.without_passes().commands[0]

    @property
    def suits_batches(self) -> bool:
        return len(self.stages) == 1 and not self.names_function

    def around(self, function: ir.Function, llvm: int) -> str:
        header, _, rest = print_function(function, llvm=llvm).partition(" {\n")
        if self.dialect != "func":
            header = self.dialect + header.removeprefix("func")
            rest = _RETURN.sub(f"  {self.dialect}.return", rest, count=1)
        return f"{self.above}{header}{self.attributes} {{\n{rest}{self.below}"


def trigger_of(rule: Rule, llvm: int) -> Trigger:
    script = transform_module(rule.transform) if rule.transform else ""
    for new, old in older_names(llvm).items():
        script = script.replace(f'"{new}"', f'"{old}"')
    flags = [*["--transform-interpreter"] * bool(script), *rule.trigger]
    return Trigger(Pipeline.of(group_flags(flags)), below=script)
