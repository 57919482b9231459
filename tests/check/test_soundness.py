"""No run of the interpreter may contradict a proof."""

from collections import Counter
from copy import deepcopy

from hypothesis import given, settings

from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.replay import replay
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS, random_program
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from tests.strategies import RANDOMS, programs
from tests.support import require

MODELLED = [kind for kind in KINDS if kind not in ("reduction", "counted_for")]


def test_a_program_against_a_mutant():
    verdicts = Counter()

    @settings(max_examples=50)
    @given(programs(kinds=MODELLED, steps=1) | programs(kinds=MODELLED, steps=2), RANDOMS)
    def check(program, random):
        before, inputs = program
        after = valid_mutant(before, random) or before
        verdict = check_pair(before, after, Options()).verdict
        verdicts[verdict] += 1
        if verdict != "refuted":
            for each in (inputs, perturbed_inputs(before, inputs, random)):
                assert replay(before, after, each) is None, print_function(after)

    check()
    assert verdicts["proved"] >= 5 and verdicts["refuted"] >= 5
    assert verdicts["proved"] + verdicts["refuted"] >= verdicts.total() - 2


@settings(max_examples=20)
@given(programs())
def test_a_program_against_itself(program):
    assert check_pair(program.function, deepcopy(program.function), Options()).verdict == "proved"


def test_a_program_against_its_canonical_form():
    tool = Tool(require("mlir-opt-22"), timeout=120)
    originals = [random_program(seed, kinds=MODELLED).function for seed in range(40)]
    run = tool.run("".join(map(print_function, originals)), ["--canonicalize", "--cse"])
    rewritten = read_text(run.output)
    assert len(rewritten) == len(originals)
    for before, after in zip(originals, rewritten):
        assert check_pair(before, after, Options()).verdict == "proved", print_function(before)
