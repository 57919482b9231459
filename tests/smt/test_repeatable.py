"""A proof takes the same course whatever the clock and Python's collector do meanwhile."""

import gc
from itertools import count

import pytest

from shapecheck.options import Options
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import decide
from shapecheck.search.points import SamplingProver
from shapecheck.smt import solver


@pytest.fixture
def work_on(monkeypatch):
    def work(name, seconds_a_look, objects_a_collection):
        monkeypatch.setattr(solver.time, "monotonic", count(0, seconds_a_look).__next__)
        gc.set_threshold(objects_a_collection)
        (rule,) = load_rules(patterns=[name])
        prover = SamplingProver(10**5, simplify=True)
        prover.solver.with_own_context()
        assert decide(Deriver(rule, prover, llvm=22), Options()).ranks == "any"
        backend = solver.new_backend(prover.solver.context)
        backend.check()
        return backend.statistics().get_key_value("rlimit count")

    thresholds = gc.get_threshold()
    yield work
    gc.set_threshold(*thresholds)


def test_z3_does_the_same_work(work_on):
    assert work_on("collapse-of-expand", 0, 10**9) == work_on("collapse-of-expand", 1, 100)
