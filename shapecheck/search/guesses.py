"""The guesses that the core asks for while it lifts a program."""

from __future__ import annotations

from shapecheck.core.oracle import Oracle
from shapecheck.core.scope import Run
from shapecheck.core.sums.liberties import NONE, Liberties
from shapecheck.core.sums.refinement import Refiner
from shapecheck.search.addresses import guess_coordinates
from shapecheck.search.coalescing import guess_nest, undivided
from shapecheck.search.overlaps import guess_last_writer
from shapecheck.search.patterns import guess_pattern
from shapecheck.search.reindexing import counterparts, reindexings
from shapecheck.search.usual_branches import usual_branch
from shapecheck.search.writers import guess_writer
from shapecheck.smt.prover import Prover


class Guesses:
    writer = staticmethod(guess_writer)
    last_writer = staticmethod(guess_last_writer)
    nest = staticmethod(guess_nest)
    undivided = staticmethod(undivided)
    coordinates = staticmethod(guess_coordinates)
    pattern = staticmethod(guess_pattern)
    simpler = staticmethod(usual_branch)
    counterparts = staticmethod(counterparts)
    reindexings = staticmethod(reindexings)


def new_run(prover: Prover, llvm: int, unroll: int = 0, liberties: Liberties = NONE) -> Run:
    return Run(llvm, Oracle(prover, Refiner(Guesses(), liberties)), Guesses(), unroll)
