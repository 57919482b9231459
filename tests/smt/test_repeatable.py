"""A proof takes the same course whatever the clock and Python's collector do meanwhile."""

import ctypes
import gc
import re
from itertools import count

import pytest
import z3

from shapecheck.options import Options
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import decide
from shapecheck.search.points import SamplingProver
from shapecheck.smt import solver


@pytest.fixture
def work_on(monkeypatch):
    def work(name, seconds_a_look, objects_a_collection):
        monkeypatch.setattr(solver, "_MOST_SECONDS_A_UNIT", 1)  # so that each query has a timer
        monkeypatch.setattr(solver.time, "monotonic", count(0, seconds_a_look).__next__)
        gc.set_threshold(objects_a_collection)
        (rule,) = load_rules(patterns=[name])
        prover = SamplingProver(10**5, simplify=True)
        prover.solver.with_own_context()
        assert decide(Deriver(rule, prover, llvm=22), Options()).ranks == "any"
        context = ctypes.c_void_p(prover.solver.context.pointer)
        backend = z3.Z3_mk_simple_solver(context)
        z3.Z3_solver_inc_ref(context, backend)
        z3.Z3_solver_check(context, backend)
        statistics = z3.Z3_stats_to_string(context, z3.Z3_solver_get_statistics(context, backend))
        z3.Z3_solver_dec_ref(context, backend)
        return int(re.search(r":rlimit-count +(\d+)", statistics)[1])

    thresholds = gc.get_threshold()
    yield work
    gc.set_threshold(*thresholds)


@pytest.mark.parametrize("name", ["collapse-of-expand", "slice-of-slice"])
def test_z3_does_the_same_work(work_on, name):
    assert work_on(name, 0, 10**9) == work_on(name, 1, 100)
