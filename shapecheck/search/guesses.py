"""The guesses that the core asks for while it lifts a program."""

from __future__ import annotations

from shapecheck.core.oracle import Oracle
from shapecheck.core.scope import Run
from shapecheck.search.usual_branches import usual_branch
from shapecheck.search.writers import guess_writer
from shapecheck.smt.prover import Prover


class Guesses:
    writer = staticmethod(guess_writer)
    simpler = staticmethod(usual_branch)


def new_run(prover: Prover, llvm: int, unroll: int = 0) -> Run:
    return Run(llvm, Oracle(prover), Guesses(), unroll)
