"""No run of the interpreter may contradict a proof."""

from collections import Counter

from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.replay import replay
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS, random_program
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from tests.support import require

MODELLED = [kind for kind in KINDS if kind not in ("reduction", "counted_for")]


def test_a_program_against_a_mutant():
    verdicts = Counter()
    for seed in range(40):
        before, inputs = random_program(seed, kinds=MODELLED, steps=1 + seed % 2)
        after = valid_mutant(before, seed) or before
        verdict = check_pair(before, after, Options()).verdict
        verdicts[verdict] += 1
        if verdict != "refuted":
            for each in (inputs, perturbed_inputs(before, inputs, seed)):
                assert replay(before, after, each) is None, print_function(before) + print_function(after)
    assert verdicts["proved"] >= 5 and verdicts["refuted"] >= 10
    assert verdicts["proved"] + verdicts["refuted"] >= 39


def test_a_program_against_itself():
    for seed in range(15):
        before, after = (random_program(seed).function for _ in range(2))
        assert check_pair(before, after, Options()).verdict == "proved", print_function(before)


def test_a_program_against_its_canonical_form():
    tool = Tool(require("mlir-opt-22"), timeout=120)
    programs = [random_program(seed, kinds=MODELLED).function for seed in range(40)]
    run = tool.run("".join(map(print_function, programs)), ["--canonicalize", "--cse"])
    rewritten = read_text(run.output)
    assert len(rewritten) == len(programs)
    for before, after in zip(programs, rewritten):
        assert check_pair(before, after, Options()).verdict == "proved", print_function(before)
