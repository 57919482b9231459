"""No run of the interpreter may contradict a proof."""

from collections import Counter

from shapecheck.check.functions import check_pair
from shapecheck.concrete.replay import replay
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS, random_program
from shapecheck.mlir.printer import print_function
from shapecheck.options import Options

MODELLED = [kind for kind in KINDS if kind not in ("reduction", "counted_for")]


def test_a_program_against_a_mutant():
    verdicts = Counter()
    for seed in range(50):
        before, inputs = random_program(seed, kinds=MODELLED, steps=1 + seed % 2)
        after = valid_mutant(before, seed) or before
        verdict = check_pair(before, after, Options()).verdict
        verdicts[verdict] += 1
        if verdict != "refuted":
            for each in (inputs, perturbed_inputs(before, inputs, seed)):
                assert replay(before, after, each) is None, print_function(before) + print_function(after)
    assert verdicts["proved"] >= 10 and verdicts["refuted"] >= 10
    assert verdicts["proved"] + verdicts["refuted"] >= 49


def test_a_program_against_itself():
    for seed in range(30):
        before, after = (random_program(seed).function for _ in range(2))
        assert check_pair(before, after, Options()).verdict == "proved", print_function(before)
